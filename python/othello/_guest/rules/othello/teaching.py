"""The real teaching kit holds answers. A lesson's first cell imports it, so its names are here."""

from _guest.refusal import stand_in


def __getattr__(name: str) -> type:
    return stand_in("othello.teaching", name)
