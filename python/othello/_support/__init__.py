"""Helpers that know nothing of Othello: arguments, files, archives, progress and text."""
