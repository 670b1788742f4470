"""The library's store, and completion from it. Neither loads at start."""
