"""Calls a student's function, and explains a call that returned no usable answer."""

import reprlib
from collections.abc import Callable, Sequence

from othello._guest.exercises import call_counting
from othello._guest.faults import Fault
from othello._guest.signatures import takes
from othello._hosting.calling import Call, call, captured
from othello._hosting.functions import FunctionHost
from othello._support.excerpt import Excerpt
from othello._support.text import clipped, printable
from othello.teaching._exercises.statements import PARAMETERS

Function = Callable[..., object] | FunctionHost


def called(function: Function, arguments: Sequence[object], seconds: float) -> Call:
    if isinstance(function, FunctionHost):
        return function.called(arguments, seconds)
    printed = Excerpt()
    try:
        with captured(printed):
            value, callbacks = call(lambda: call_counting(function, arguments), seconds)
    except Fault as fault:
        return Call(None, printed.take(), fault, fits=takes(function, arguments))
    return Call(value, printed.take(), callbacks=callbacks)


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
