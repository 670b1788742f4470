"""One open campaign, with no Qt: picks, open rolls, undo and saving."""
