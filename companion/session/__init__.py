"""One open campaign, with no Qt: picks, awaited dice, undo and saving."""
