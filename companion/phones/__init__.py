"""The server for players' phones. It loads no Qt, and is not imported until phones are switched on."""

from typing import NamedTuple

USUAL_PORT = 8720


class Allowed(NamedTuple):
    """Whether a phone may have the program `roll` a check, and whether it may be `typing` real dice."""

    roll: bool = False
    typing: bool = False


NOTHING_ALLOWED = Allowed()
