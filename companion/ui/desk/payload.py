"""What a drag carries."""

from typing import NamedTuple

from companion.model.rules.play import Command
from companion.model.state.item import ItemSpec
from companion.model.state.scene import FoeSpec


class InPlay(NamedTuple):
    """An `item` or a `foe` (an ally too) by its id, or the `coin` of the hero with this id."""

    kind: str
    id: str


# A spec becomes a new item or foe where it is dropped; a command is run wherever that is.
Payload = InPlay | ItemSpec | FoeSpec | Command
