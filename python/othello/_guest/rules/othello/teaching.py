"""Stands in for the teaching kit, which holds answers but which a lesson's first cell imports."""

from _guest.refusal import stand_in


def __getattr__(name: str) -> type:
    return stand_in("othello.teaching", name)
