"""Runs one program on the test suite of UVa 220, and reports its marks."""
