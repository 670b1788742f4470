"""What is always on screen. No panel imports another."""
