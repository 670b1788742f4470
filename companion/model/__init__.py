"""The game: state, commands, rules, events and undo. No Qt, no files, no translated text."""
