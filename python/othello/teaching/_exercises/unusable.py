"""Hints for a call that gave nothing to compare."""

import inspect
import reprlib
from collections.abc import Callable

from othello._support.text import clipped, printable
from othello.teaching._exercises.calling import Call
from othello.teaching._exercises.statements import EXERCISES, SEARCH_EXERCISES

Function = Callable[..., object]


def short(value: object) -> str:
    shortener = reprlib.Repr()
    shortener.maxlist = shortener.maxtuple = 64
    shortener.maxlevel = 2
    return printable(clipped(shortener.repr(value), 400))


def unusable(name: str, function: Function, done: Call, shape: str, seconds: float) -> str:
    if done.timed_out:
        return f"Your function was still running after {seconds:g} s."
    if done.traceback:
        signature = (
            {**EXERCISES, **SEARCH_EXERCISES}[name].starter.partition(":")[0].removeprefix("def ")
        )
        if not _accepts(function, signature.count(",") + 1):
            return f"Your function must take these arguments: {signature}."
        return f"Your function raised {clipped(printable(done.traceback.splitlines()[-1]), 200)}"
    returned = "None" if done.value is None else clipped(short(done.value), 60)
    hint = f"Your function returned {returned}, but it must return {shape}."
    if done.printed and done.value is None:
        hint += " Printing an answer does not return it."
    return hint


def _accepts(function: Function, count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # Some built-in functions do not tell.
        pass
    return True
