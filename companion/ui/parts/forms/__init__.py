"""Editors and small forms. None loads at start, so panels open them through `desk.tools`."""
