"""What is opened when wanted. No tool imports another, and none loads at start."""
