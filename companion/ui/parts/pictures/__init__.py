"""Pictures of heroes, foes and scenes."""
