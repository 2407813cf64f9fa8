"""Calls a student's function, and explains a call that gave nothing to compare."""

import functools
import reprlib
from collections.abc import Callable, Sequence
from dataclasses import replace

from othello._hosting.calling import Call, call, call_with, captured
from othello._support.text import Excerpt, clipped, printable
from othello.arena._hosts import HostedFunction
from othello.teaching._exercises.statements import PARAMETERS

Function = Callable[..., object] | HostedFunction


def called(function: Function, arguments: Sequence[object], seconds: float) -> Call:
    if isinstance(function, HostedFunction):
        return function.called(arguments, seconds)
    printed = Excerpt()
    with captured(printed):
        done = call_with(function, arguments, functools.partial(call, seconds=seconds))
    return replace(done, printed=printed.take())


def short(value: object) -> str:
    shortener = reprlib.Repr()
    shortener.maxlist = shortener.maxtuple = 64
    shortener.maxlevel = 2
    return printable(clipped(shortener.repr(value), 400))


def unusable(name: str, done: Call, shape: str, seconds: float) -> str:
    if done.timed_out:
        return f"Your function was still running after {seconds:g} s."
    if done.fault:
        if not done.fits:
            signature = f"{name}({', '.join(PARAMETERS[name])})"
            return f"Your function must take these arguments: {signature}."
        return printable(f"Your function {done.fault.reason}")
    returned = "None" if done.value is None else clipped(short(done.value), 60)
    hint = f"Your function returned {returned}, but it must return {shape}."
    if done.printed and done.value is None:
        hint += " Printing an answer does not return it."
    return hint
