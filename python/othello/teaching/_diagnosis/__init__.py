"""From a failed run to a small input and a hint."""
