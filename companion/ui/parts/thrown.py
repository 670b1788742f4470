"""A die that was thrown, as it is drawn."""

from companion.model.basics.dice import Throw
from companion.ui.kit.look.dice import DieLook


def die_of(throw: Throw, role: str = "") -> DieLook:
    """A handful's sum is no die's face, so it has no die's shape."""
    return DieLook(throw.sides[0] if len(throw.sides) == 1 else 0, str(throw.face), role)
