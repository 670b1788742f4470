"""The verdicts on fights: finding them as the game changes, and their line."""
