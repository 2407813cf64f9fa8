"""The result of `check`, as text for a terminal and as HTML for a notebook."""

import sys
from dataclasses import dataclass
from typing import Any

from othello import Position
from othello._base.types import Square
from othello._pages import render
from othello._support.text import printable
from othello.teaching._diagnosis.failure import hint_paragraph, titled

_VIEW: dict[str, Any] = {"hints": False, "numbered": True, "outcome": False}


def _ipython() -> Any:
    """Return the running IPython shell, if any, without importing IPython."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


@dataclass(repr=False)
class CheckResult:
    """The result of `check`: true if the function passed, or else the smallest failing case found.

    The case is a `call` on a `position` and perhaps a `square`. It has the `expected` and `actual`
    answers, their `comparison`, a `hint`, any `traceback`, and what the function `printed`.
    """

    exercise: str
    passed: bool
    cases: int
    position: Position | None = None
    square: Square | None = None
    call: str = ""
    expected: object = None
    actual: object = None
    hint: str = ""
    traceback: str = ""
    printed: str = ""
    comparison: str = ""

    def __post_init__(self) -> None:
        self._shown_in_cell: int | None = None

    def __bool__(self) -> bool:
        return self.passed

    def _headline(self) -> str:
        outcome = f"passed all {self.cases:,} cases" if self.passed else "failed"
        return f"{self.exercise}: {outcome}"

    def __repr__(self) -> str:
        return f"<{self._headline()}{'. ' + self.hint if self.hint else ''}>"

    def _sections(self) -> list[tuple[str, str]]:
        return [
            ("Input" if self.exercise == "judge" else "Call", self.call),
            ("Result (! is a difference)", self.comparison),
            ("It printed", printable(self.printed.expandtabs()).rstrip()),
            ("Error", printable(self.traceback.expandtabs()).rstrip()),
        ]

    def _explanation(self) -> str:
        if self.position is None:
            return ""
        board = self.position.render("pretty", **_VIEW)
        return f"{titled([('Board', board), *self._sections()])}\n\n{hint_paragraph(self.hint)}"

    def __str__(self) -> str:
        return "\n\n".join(filter(None, [self._headline(), self._explanation()]))

    def _repr_html_(self) -> str:
        return render(
            "notebook_check.html",
            passed=self.passed,
            headline=self._headline(),
            picture=self.position and self.position.svg(highlight=self.square, **_VIEW),
            hint=self.hint,
            sections=self._sections(),
        )

    def show(self) -> None:
        """Draw the result in a notebook, or print it anywhere else."""
        shell = _ipython()
        if shell is None:
            encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
            print(str(self).encode(encoding, "backslashreplace").decode(encoding))
            return
        bundle = {"text/plain": str(self), "text/html": self._repr_html_()}
        sys.modules["IPython.display"].display(bundle, raw=True)
        self._shown_in_cell = shell.execution_count

    def _ipython_display_(self) -> None:
        # As a cell's last expression, a result that `check` has shown would appear twice.
        shell = _ipython()
        if shell is None or self._shown_in_cell != shell.execution_count:
            self.show()
