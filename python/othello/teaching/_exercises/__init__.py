"""Exercises that a student solves as Python functions, and `check`."""

# Version 0.1.0 pickled the class under this package's name.
from othello.teaching._exercises.statements import Exercise

__all__ = ["Exercise"]
