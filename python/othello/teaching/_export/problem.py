"""The suite as other judges read it: plain files, an ICPC package, and DOMjudge's form of that."""

import html
import re
import uuid
from collections.abc import Iterator
from importlib import resources

from othello import Position
from othello._base.replay import page
from othello._support.processes.limits import Limits
from othello.teaching._problem.games import Game, JudgeInput, input_of, position_from
from othello.teaching._suite.groups import GROUPS, inputs_of

_SAMPLE = [
    Game(Position(), ("L", "M34", "L")),
    Game(position_from("BW/BWW", "W"), ("L", "M24", "L")),
]
# All the LaTeX that the statement uses, as HTML.
_MARKUP = {
    r"\\problemname\{.*?\}|\\begin\{itemize\}|\\end\{itemize\}": "",
    r"\\section\*\{(.*?)\}": r"<h2>\1</h2>",
    r"\\texttt\{(.*?)\}": r'<code style="white-space:pre">\1</code>',
    r"\\emph\{(.*?)\}": r"<em>\1</em>",
    r"\$([a-z]+)\$": r"<var>\1</var>",
    r"\\times": "&times;",
    r"\\,": ",",
    r"\$|\\item |``|''": "",
}


def _part(name: str) -> str:
    return (resources.files("othello.teaching") / "package" / name).read_text(encoding="utf-8")


def _named_inputs(seed: int) -> Iterator[tuple[str, JudgeInput]]:
    for order, group in enumerate(GROUPS, 1):
        for number, games in enumerate(inputs_of(group, seed), 1):
            yield f"{order}-{group.replace(' ', '-')}-{number}", input_of(games)


def plain_files(seed: int) -> dict[str, str]:
    files: dict[str, str] = {}
    for name, text in [("0-sample", input_of(_SAMPLE)), *_named_inputs(seed)]:
        files |= {f"{name}.in": text, f"{name}.out": text.answer}
    return files


def icpc_files(seed: int) -> dict[str, str]:
    identity = uuid.uuid5(uuid.NAMESPACE_OID, f"othello-engine suite {seed}")
    files = {
        "problem.yaml": f"{_part('problem.yaml')}uuid: {identity}\n",
        "problem_statement/problem.en.tex": _part("problem.en.tex"),
        "input_validators/validator.py": _part("validator.py"),
        "submissions/accepted/solution.py": _part("solution.py"),
    }
    secret = [(f"secret/{name}", text) for name, text in _named_inputs(seed)]
    for name, text in [("sample/1", input_of(_SAMPLE)), *secret]:
        files |= {f"data/{name}.in": text, f"data/{name}.ans": text.answer}
    return files


def domjudge_files(seed: int) -> dict[str, str]:
    """DOMjudge shows no LaTeX, and allows 10 s unless it is told otherwise."""
    return icpc_files(seed) | {
        "problem.html": _statement(),
        "domjudge-problem.ini": f"timelimit = {Limits.time:g}\n",
        ".timelimit": f"{Limits.time:g}\n",
    }


def _statement() -> str:
    text = html.escape(_part("problem.en.tex"), quote=False)
    for latex, markup in _MARKUP.items():
        text = re.sub(latex, markup, text)
    blocks = filter(None, map(str.strip, text.split("\n\n")))
    body = "\n".join(block if block.startswith("<h2>") else f"<p>{block}</p>" for block in blocks)
    sample = input_of(_SAMPLE)
    columns = f"<div><h2>Sample input</h2><pre>{sample}</pre></div>"
    columns += f"<div><h2>Sample output</h2><pre>{sample.answer}</pre></div>"
    return page("Othello", f'{body}\n<div class="columns">{columns}</div>')
