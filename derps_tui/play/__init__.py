"""The only writers of fights: commands, answers, undo, and settling the sheets."""
