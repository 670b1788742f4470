"""The rules reference, the command palette and the About box."""
