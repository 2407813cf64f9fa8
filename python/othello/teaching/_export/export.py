"""Writes the suite in the layouts that other judges read."""

import os
import re
import uuid
from collections.abc import Iterator
from importlib import resources
from pathlib import Path

from othello import OthelloError, Position
from othello._support.arguments import whole_number
from othello._support.files import write_new_folder
from othello.teaching._problem.games import Game, JudgeInput, input_of, position_from
from othello.teaching._suite.groups import GROUPS, inputs_of

FORMATS = ("icpc", "plain")

_SAMPLE = [
    Game(Position(), ("L", "M34", "L")),
    Game(position_from("BW/BWW", "W"), ("L", "M24", "L")),
]


def export(folder: str | os.PathLike[str], *, format: str = "icpc", seed: int = 0) -> Path:
    """Write the suite to `folder`, which must be new or empty, and return its path.

    `"icpc"` is a problem package for Kattis or DOMjudge; `"plain"` is NAME.in and NAME.out.
    """
    if format not in FORMATS:
        raise OthelloError(f"there is no format {format!r}; the formats are icpc and plain")
    seed = whole_number(seed, "seed")
    name = Path(folder).resolve().name
    if format == "icpc" and not re.fullmatch("[a-z0-9]+", name):
        raise OthelloError(
            f"an ICPC package's folder has only a-z and 0-9 in its name, unlike {name!r}"
        )
    write_new_folder(folder, _package(seed) if format == "icpc" else _plain(seed))
    return Path(folder)


def _named_inputs(seed: int) -> Iterator[tuple[str, JudgeInput]]:
    for order, group in enumerate(GROUPS, 1):
        for number, games in enumerate(inputs_of(group, seed), 1):
            yield f"{order}-{group.replace(' ', '-')}-{number}", input_of(games)


def _plain(seed: int) -> dict[str, str]:
    files: dict[str, str] = {}
    for name, text in [("0-sample", input_of(_SAMPLE)), *_named_inputs(seed)]:
        files |= {f"{name}.in": text, f"{name}.out": text.answer}
    return files


def _package(seed: int) -> dict[str, str]:
    def part(name: str) -> str:
        return (resources.files("othello.teaching") / "package" / name).read_text(encoding="utf-8")

    identity = uuid.uuid5(uuid.NAMESPACE_OID, f"othello-engine suite {seed}")
    files = {
        "problem.yaml": f"{part('problem.yaml')}uuid: {identity}\n",
        "problem_statement/problem.en.tex": part("problem.en.tex"),
        "input_validators/validator.py": part("validator.py"),
        "submissions/accepted/solution.py": part("solution.py"),
    }
    secret = [(f"secret/{name}", text) for name, text in _named_inputs(seed)]
    for name, text in [("sample/1", input_of(_SAMPLE)), *secret]:
        files |= {f"data/{name}.in": text, f"data/{name}.ans": text.answer}
    return files
