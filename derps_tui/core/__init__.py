"""What the games share: dice, questions, the fight language, the roster and the protocol."""
