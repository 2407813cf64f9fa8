"""One run of a solution on some games, with its verdict."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from othello.teaching._compare import verdict_of
from othello.teaching._games import Game, input_of
from othello.teaching._process import Program

_OUT_OF_MEMORY = re.compile(r"\bMemoryError|OutOfMemoryError|std::bad_alloc|heap out of memory")


@dataclass(frozen=True)
class Attempt:
    games: Sequence[Game]
    verdict: str
    actual: str
    stderr: str = ""
    exit_code: int = 0
    seconds: float = 0


Solution = Callable[[Sequence[Game]], Attempt]


def attempt(program: Program, games: Sequence[Game]) -> Attempt:
    text = input_of(games)
    run = program.run(text)
    actual = run.stdout.replace(b"\r\n", b"\n").decode(errors="backslashreplace")
    if run.exceeded:
        verdict = run.exceeded
    elif run.exit_code:
        verdict = "memory_limit" if _OUT_OF_MEMORY.search(run.stderr) else "runtime_error"
    else:
        verdict = verdict_of(text.answer, actual)
    return Attempt(games, verdict, actual, run.stderr, run.exit_code, run.seconds)
