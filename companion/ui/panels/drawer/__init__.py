"""The drawer, with its two pages: the room and the foes' turn."""
