"""What is stored. Invariants live in these types, so they guard a loaded file too."""
