"""DERPS Dungeon Fantasy: the rules that its pack, `tables/dungeon-fantasy.toml`, can call on."""
