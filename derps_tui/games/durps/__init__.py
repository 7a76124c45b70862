"""DURPS: skill ranks, a d6, and fighters who pair off."""
