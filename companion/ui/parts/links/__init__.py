"""Live text: the links in a room's secrets and in the words of a foe, an item or a power."""
