"""The open campaign as the window sees it, and what may be asked of the shell."""
