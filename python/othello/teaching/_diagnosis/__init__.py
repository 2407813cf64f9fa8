"""Turns a failed run into a small failing input and a hint."""
