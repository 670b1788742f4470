"""Items: their tiles, their handling and the pile."""
