"""The room in play: what to read aloud, what the GM alone knows, and the ways on."""
