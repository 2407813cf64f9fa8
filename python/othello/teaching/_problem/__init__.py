"""UVa 220 as data: its games, and its strict layout."""
