"""The package, for a function that may not use it, in a file that may import it for another."""

from _guest.refusal import stand_in


def __getattr__(name: str) -> type:
    return stand_in("othello", name)
