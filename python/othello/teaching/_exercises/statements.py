"""The exercises, as students read it."""

import html
import textwrap
from dataclasses import dataclass
from types import MappingProxyType

_BOARD = (
    'A board is a list of 8 rows, each a list of 8 strings: "B" (black), "W" (white) or '
    '"-" (empty).'
)
_SQUARES = (
    'A player is "B" or "W". Rows and columns count from 1, so the square (row, col) is '
    "board[row - 1][col - 1]."
)
_RULE = (
    "A move on an empty square flips, in each of the eight directions, an unbroken run of the "
    "opponent's discs that starts next to it and has one of the player's discs directly beyond "
    "it. A move is legal if it flips at least one disc."
)


@dataclass(frozen=True, repr=False)
class Exercise:
    """A task for `check`: its `statement`, and `starter` code for the student to complete."""

    name: str
    statement: str
    starter: str

    def __repr__(self) -> str:
        paragraphs = [textwrap.fill(part, 80) for part in self.statement.split("\n\n")]
        return "\n\n".join([*paragraphs, self.starter])

    def _repr_html_(self) -> str:
        paragraphs = "".join(f"<p>{html.escape(part)}</p>" for part in self.statement.split("\n\n"))
        starter = f'<pre style="font-family:monospace">{html.escape(self.starter)}</pre>'
        return f"<h4>{html.escape(self.name)}</h4>{paragraphs}{starter}"


def _exercise(name: str, parameters: str, *paragraphs: str) -> tuple[str, Exercise]:
    return name, Exercise(name, "\n\n".join(paragraphs), f"def {name}({parameters}):\n    ...")


_IN_ORDER = [
    _exercise(
        "count_discs", "board", "Return the numbers of discs as a pair (black, white).", _BOARD
    ),
    _exercise(
        "flips",
        "board, player, row, col",
        "Return a list of the squares (row, col) whose discs flip when the player moves on the "
        "given square, in any order. It is empty if the square is taken or nothing flips.",
        _RULE,
        f"{_BOARD} {_SQUARES}",
    ),
    _exercise(
        "legal_moves",
        "board, player",
        "Return a list of the player's legal moves as (row, col), row by row and left to right. "
        "It is empty if there is none.",
        _RULE,
        f"{_BOARD} {_SQUARES}",
    ),
    _exercise(
        "apply_move",
        "board, player, row, col",
        "Return the board after the player moves on the given square. The move is legal.",
        _RULE,
        f"{_BOARD} {_SQUARES}",
    ),
    _exercise(
        "judge",
        "text",
        "Return, as one string, the output for an input of UVa 220. The input's first line is the "
        "number of games. A game is 8 rows of - B W, a line with the side to move, then one "
        "command a line, ending with Q. Rows and columns count from 1.",
        'L gives the legal moves in order, as in "(3,4) (4,3)", or "No legal move." It never '
        "changes the turn.",
        "M34 plays row 3, column 4; if the side to move has no legal move, its opponent plays it. "
        'It gives the counts as "Black - %2d White - %2d". Then the other side is to move.',
        "Q gives the 8 rows. Every line ends with a line feed, and one blank line stands between "
        "two games.",
        _RULE,
    ),
]
EXERCISES = MappingProxyType(dict(_IN_ORDER))

_SEARCH = (
    "Return the pair (value, move): the value of an othello.Position for the side to move, looking "
    "`depth` plies ahead, and a move that reaches it.",
    "At depth 0, and when the game is over, return (evaluate(position), None); `evaluate` gives a "
    "position's worth for its side to move. Otherwise the value is the greatest of the negated "
    "values of position.children(). A forced pass is a ply too, and its move is None.",
)
_PRUNING = (
    "Prune with alpha-beta, so that far fewer positions are evaluated than by minimax. Further "
    "parameters, such as alpha and beta, must have defaults."
)
SEARCH_EXERCISES = MappingProxyType(
    dict(
        [
            _exercise("minimax", "position, depth, evaluate", *_SEARCH),
            _exercise("alpha_beta", "position, depth, evaluate", *_SEARCH, _PRUNING),
        ]
    )
)
