"""What several panels or tools draw or open."""
