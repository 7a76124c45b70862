"""What the games' screens share with the app's: their protocols, and menus of people and sheets."""
