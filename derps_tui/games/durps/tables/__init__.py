"""DURPS's skills, defeat table and sample foes."""
