"""The library: its dock, and completion from it."""
