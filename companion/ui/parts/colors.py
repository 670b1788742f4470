"""The colour roles of the game's things."""

from companion.model.state.item import ItemSpec
from companion.model.state.scene import FoeSpec

KIND_ROLES = {
    "gear": "muted",
    "weapon": "bad",
    "tool": "teal",
    "armor": "blue",
    "consumable": "good",
    "int_spell": "violet",
    "wis_spell": "violet",
}
TARGET_ROLES = {"foe": "bad", "task": "blue", "person": "good", "ally": "teal"}


def health_role(left: int, total: int) -> str:
    return "good" if left * 3 > total * 2 else "gold" if left * 3 > total else "bad"


def role_of(thing: object) -> str:
    if isinstance(thing, ItemSpec):
        return KIND_ROLES[thing.kind]
    if isinstance(thing, FoeSpec):
        return TARGET_ROLES[thing.target_kind]
    return "accent"
