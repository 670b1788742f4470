"""What people type or paste becomes specs."""
