"""What the rest of the model is made of: limits, refusals and dice."""
