"""Items: tiles, dragging, the stash and the editor."""
