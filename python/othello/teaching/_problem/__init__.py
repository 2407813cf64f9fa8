"""The problem UVa 220: its games as data, and the check of an input's strict layout."""
