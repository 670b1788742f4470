"""A hero's sheet and menus."""
