"""Calls a student's function, and explains a call that gave nothing to compare."""

import inspect
import reprlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from othello._hosting.calling import Fault, call, captured
from othello._support.text import Excerpt, clipped, printable
from othello.teaching._exercises.statements import PARAMETERS

Function = Callable[..., object]


@dataclass(frozen=True)
class Call:
    value: object
    printed: str
    fault: Fault | None = None

    @property
    def timed_out(self) -> bool:
        return self.fault is not None and self.fault.kind == "timeout"

    @property
    def traceback(self) -> str:
        return (self.fault and self.fault.traceback) or ""


def called(function: Function, arguments: Sequence[object], seconds: float) -> Call:
    def work() -> object:
        value = function(*arguments)
        return list(value) if isinstance(value, Iterator) else value

    printed = Excerpt()
    try:
        with captured(printed):
            value = call(work, seconds)
    except Fault as fault:
        return Call(None, printed.take(), fault)
    return Call(value, printed.take())


def short(value: object) -> str:
    shortener = reprlib.Repr()
    shortener.maxlist = shortener.maxtuple = 64
    shortener.maxlevel = 2
    return printable(clipped(shortener.repr(value), 400))


def unusable(name: str, function: Function, done: Call, shape: str, seconds: float) -> str:
    if done.timed_out:
        return f"Your function was still running after {seconds:g} s."
    if done.fault:
        if not _accepts(function, len(PARAMETERS[name])):
            signature = f"{name}({', '.join(PARAMETERS[name])})"
            return f"Your function must take these arguments: {signature}."
        return printable(f"Your function {done.fault.reason}")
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
