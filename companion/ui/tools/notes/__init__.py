"""Notes on their way into the dungeon: the ways in, and the preview."""
