"""The room that the drawer's own tabs and button take from the top line of each page."""

MARGIN, HEADER, CLOSER = 7, 28, 28
NARROW = 900


def tabs_width(drawer_width: int) -> int:
    return 226 if drawer_width >= NARROW else 184
