"""Running one program on the suite of UVa 220, and its report."""
