"""Random play in which whatever is secret says so in its text.

HIDDEN may be shown nowhere that players can see. PRIVATE may be on the GM's laptop, but not on the table
screen or a phone. UNKNOWN is what an unknown item does, and stays out of a hero file too.
"""

from companion.model.rules.play import what_still_works
from companion.model.rules.script import parse_command
from tests.model.random_play import commands_for

_OFTEN = [
    "add_foe",
    "add_timer",
    "next_turn",
    "use_power",
    "foe_attack",
    "attack",
    "volley",
    "damage",
    "heal",
    "add_item",
] * 4


def _hiding(power):
    return power and power | {"name": "HIDDEN", "text": "HIDDEN"}


def _unknown(item):
    """All that it does is the GM's to know. The log tells of its condition, which is thus no secret."""
    power = item["power"] and item["power"] | {"name": "UNKNOWN", "text": "UNKNOWN"}
    return dict.fromkeys(("description", "lore", "ammo"), "UNKNOWN") | {"power": power}


def command_with_secrets(campaign, rng):
    """It reveals nothing, though it may use what is hidden."""
    commands = commands_for(campaign, rng)
    name = rng.choice([*commands, *_OFTEN])
    fields = commands[name]
    if name in ("enter_scene", "reveal_loot", "roll_loot", "next_floor", "add_dungeon", "merge_dungeon"):
        return parse_command({"do": "start_rounds"})
    place = campaign.find_item(fields.get("item"))
    if place and place.scene and name in ("move_item", "split_item", "merge_items", "share_item"):
        return parse_command({"do": "remove_item", "item": place.item.id})
    if "hidden" in fields:
        fields["hidden"] = rng.random() < 0.5
    if name in ("add_foe", "add_task", "add_person"):
        fields |= {"description": "PRIVATE", "lore": "PRIVATE"}
    if name == "edit_target" and fields.get("hidden") is not None:
        del fields["hidden"]
    if name == "add_item" and fields["unknown"]:
        fields |= _unknown(fields)
    if "powers" in fields:
        fields["powers"] = [power | {"text": "PRIVATE"} for power in fields["powers"]]
    is_added = name in ("add_task", "add_foe", "add_timer")
    is_elsewhere = is_added and fields["scene"] not in (None, campaign.current)
    if fields.get("hidden") or is_elsewhere or name in ("add_scene", "set_loot_table"):
        fields = fields | {"name": "HIDDEN"}
        if "powers" in fields:
            fields["powers"] = list(map(_hiding, fields["powers"]))
        if "power" in fields:
            fields["power"] = _hiding(fields["power"])
    secrets = {
        "add_items": {"items": [{"name": "HIDDEN"}]} if fields.get("scene") else {},
        "add_item": {"secret": "HIDDEN"},
        "note": {"text": "HIDDEN"} if fields.get("secret") else {},
        "edit_scene": {"notes": "HIDDEN", "read_aloud": "PRIVATE"},
        "edit_hero": {"notes": "PRIVATE"},
    }
    command = parse_command({"do": name, **fields, **secrets.get(name, {})})
    # A volley with one impossible attack would be refused halfway through its dice.
    return (what_still_works(campaign, command) or command) if name == "volley" else command
