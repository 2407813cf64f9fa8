import datetime
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Literal, SupportsFloat, SupportsIndex, TypeAlias, final, overload

from typing_extensions import Self, disjoint_base

from othello._base.errors import OthelloError
from othello._base.types import BoardLike, Counts, Outcome, Square, SquareLike
from othello._base.values import Svg

__all__ = [
    "KERNEL",
    "BatchCore",
    "Engine",
    "ExplorerCore",
    "Judge",
    "MctsCore",
    "Position",
    "Record",
    "TextReader",
    "WthorNames",
    "WthorReader",
    "_Board",
    "__version__",
    "_restore_position",
    "_restore_record",
    "action_sources",
    "after_fork",
    "analyse",
    "annotated_pgn",
    "before_fork",
    "best_rival",
    "board_pieces",
    "cut_short_svg",
    "evaluate",
    "from_action",
    "is_wthor",
    "lead_plot",
    "othello",
    "parse_square",
    "pasted_record",
    "position_planes",
    "position_with_side",
    "random_playouts",
    "record_actions",
    "record_contradicts_board",
    "record_scores",
    "record_text",
    "replay_games",
    "run_judge",
    "score_many",
    "scored_record",
    "solve",
    "square_name",
    "text_format",
    "to_action",
    "transform_move",
    "wthor_name_lines",
]
if sys.platform == "linux":
    __all__ += ["confine_thread"]

__version__: str
KERNEL: str

@disjoint_base
class _Board:
    """The questions that a game and a position both answer. Asking never changes anything.

    A square is `(row, col)`, both from 1 with row 1 on top, or a name: `(5, 6)` is `"f5"`.
    """

    def legal_moves(self, colour: str | None = None) -> list[Square]:
        """A new list of the squares where the side to move can play, row by row.

        It is empty when that side must pass or the game is over; the turn stays as it is. With a
        `colour`, they are that side's moves, whoever is to move.

        >>> othello().legal_moves()
        [(3, 4), (4, 3), (5, 6), (6, 5)]
        """
    def legal_actions(self) -> list[int]:
        """The legal moves as the actions of `othello.batch`; the pass alone when it is forced.

        >>> othello().legal_actions()
        [19, 26, 37, 44]
        """
    def stable(self, colour: str) -> list[Square]:
        """The discs of `colour` that provably never flip, row by row.

        >>> Position("BBW-/-BW-/-BW-/----").stable("B")
        [(1, 1), (1, 2)]
        """
    def frontier(self, colour: str) -> list[Square]:
        """The discs of `colour` that are beside an empty square, row by row."""
    def obf(self) -> str:
        """One line that holds the board and the side to move, which both classes read back.

        >>> Position(size=4).obf()
        '-----OX--XO----- X'
        """
    def grid(self) -> list[list[int]]:
        """A new list for each row, with 1 for a black disc, -1 for a white one and 0 for none.

        >>> Position(size=4).grid()[1]
        [0, -1, 1, 0]
        """
    @overload
    def is_legal(self, move: SupportsIndex, col: SupportsIndex) -> bool:
        """Whether the side to move may make this move. `None` is a pass.

        >>> othello().is_legal("f5"), othello().is_legal(1, 1)
        (True, False)
        """
    @overload
    def is_legal(self, move: SquareLike | None, col: None = None) -> bool:
        """Whether the side to move may make this move. `None` is a pass.

        >>> othello().is_legal("f5"), othello().is_legal(1, 1)
        (True, False)
        """
    @overload
    def flips(self, move: SupportsIndex, col: SupportsIndex) -> list[Square]:
        """The discs that this move would turn, row by row; `[]` if it is illegal.

        >>> othello().flips("f5")
        [(5, 5)]
        """
    @overload
    def flips(self, move: SquareLike | None, col: None = None) -> list[Square]:
        """The discs that this move would turn, row by row; `[]` if it is illegal.

        >>> othello().flips("f5")
        [(5, 5)]
        """
    @property
    def turn(self) -> Literal["B", "W"]:
        """The side to move: `"B"` or `"W"`."""
    @property
    def size(self) -> int:
        """The number of rows: an even number from 4 to 16."""
    @property
    def goal(self) -> str:
        """Who wins: the side with the `"most"` discs, or with the `"fewest"`."""
    @property
    def must_pass(self) -> bool:
        """Whether the side to move has no move but its opponent has. False once the game is over."""
    @property
    def is_over(self) -> bool:
        """Whether neither side can move."""
    @property
    def counts(self) -> Counts:
        """The discs on the board, as the named tuple `Counts(black, white)`."""
    def count(self, colour: str) -> int:
        """How many discs of `colour` are on the board.

        >>> othello().count("B")
        2
        """
    @property
    def outcome(self) -> Outcome | None:
        """`None` until the end, then `Outcome(winner, black, white)`.

        The score is the official one: empty squares go to the winner and are split in a draw.
        For the fewest discs they count for nobody.
        """
    def __getitem__(self, square: SquareLike, /) -> Literal["B", "W", "-"]: ...
    def render(
        self,
        style: str = "plain",
        *,
        hints: bool = True,
        numbered: bool = False,
        outcome: bool = True,
    ) -> str:
        """The board as text, with no final newline.

        `"plain"` is the rows as the judge's Q prints them. `"pretty"` adds coordinates, legal
        moves (`*`), the last move (in brackets), counts and turn. `"colour"` is that picture in
        ANSI colours. With `numbered`, columns are headed 1 to 8, as in UVa 220. Without `outcome`,
        a finished game shows the side to move in place of the result.

        >>> print(othello(size=4).render())
        ----
        -WB-
        -BW-
        ----
        """
    def svg(
        self,
        *,
        highlight: Iterable[SquareLike] | SquareLike | None = None,
        labels: Mapping[Any, object] | Sequence[Sequence[object]] | None = None,
        heat: Mapping[Any, SupportsFloat | None] | Iterable[Iterable[Any]] | None = None,
        hints: bool = True,
        numbered: bool = False,
        outcome: bool = True,
    ) -> Svg:
        """A self-contained SVG picture, as a string that a notebook draws.

        `highlight` is squares to outline. `labels` gives text to write on squares and `heat`
        numbers to shade them by; each is a dict keyed by square, or a grid with a row for each row
        of the board, in which `None` leaves a square alone. `hints` marks the legal moves.
        `numbered` and `outcome` are as in `render`. A heat of NaN is none, and `highlight` may have
        up to 100,000 squares.

        >>> othello().svg(highlight=["f5"], labels={"d3": "+2"}).startswith("<svg")
        True
        """
    def _repr_svg_(self) -> str:
        """The picture that a notebook shows."""
    def _repr_html_(self) -> str:
        """The same picture, in a form that shrinks to fit and that an untrusted notebook shows too."""

@final
class Position(_Board):
    """A board and the side to move: immutable, hashable, and with no history.

    `board` is text (rows, one run of squares, or a diagram) or a list of rows: B, X, * or 1 for
    black, W, O or -1 for white, and -, . or 0 for empty. Without it the position is the usual
    start, on a board of any even `size` from 4 to 16. With `goal="fewest"`, the side with fewer
    discs wins.

    >>> Position().after("f5").legal_moves()
    [(4, 6), (6, 4), (6, 6)]
    """

    def __new__(
        cls,
        board: BoardLike | None = None,
        turn: str = "B",
        *,
        size: int | None = None,
        goal: str | None = None,
    ) -> Self: ...
    @staticmethod
    def from_bitboards(
        black: SupportsIndex, white: SupportsIndex, turn: str = "B", *, size: int = 8
    ) -> Position:
        """The position whose `bitboards` are `(black, white)`.

        >>> Position.from_bitboards(*Position().bitboards) == Position()
        True
        """
    @overload
    def after(self, move: SupportsIndex, col: SupportsIndex) -> Position:
        """The position exactly one ply later. Raises IllegalMoveError if the move is illegal.

        No pass is implied, so a minimax keeps its signs: a forced pass is `after(None)`.
        """
    @overload
    def after(self, move: SquareLike | None, col: None = None) -> Position:
        """The position exactly one ply later. Raises IllegalMoveError if the move is illegal.

        No pass is implied, so a minimax keeps its signs: a forced pass is `after(None)`.
        """
    def children(self) -> list[tuple[Square | None, Position]]:
        """A list of `(move, position)` for each legal move.

        On a forced pass it is `[(None, passed)]`, and at the end of the game `[]`.
        """
    @property
    def bitboards(self) -> tuple[int, int]:
        """`(black, white)` as integers, with bit `8 * (row - 1) + (col - 1)` on boards up to 8x8.

        On larger boards a row has 16 bits.
        """
    def symmetries(self) -> list[Position]:
        """A list of the 8 rotations and reflections, the identity first."""
    def transformed(self, k: SupportsIndex) -> Position:
        """Image `k` of `symmetries()`. `transform_move` carries a move along."""
    @property
    def canonical_symmetry(self) -> int:
        """The first `k` for which `transformed(k)` is `canonical()`."""
    def canonical(self) -> Position:
        """The one image that all 8 symmetries of this position share."""
    def perft(self, depth: SupportsIndex) -> int:
        """The number of leaves `depth` plies down. A pass is a ply, and a finished game is one leaf.

        >>> Position().perft(6)
        8200
        """
    def copy(self) -> Position:
        """This position, which can never change."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@disjoint_base
class othello(_Board):
    """A game of Othello: a position that moves, and its history.

    `board` is text (rows, one run of squares, or a diagram), a list of rows, or a Position: B, X,
    * or 1 for black, W, O or -1 for white, and -, . or 0 for empty. Without it the game has the
    usual start, on a board of any even `size` from 4 to 16. With `goal="fewest"`, the side with
    fewer discs wins. Two games are equal when their starts and histories are.

    A side with no legal move must pass. With `auto_pass` that is done for it at once, so
    `legal_moves()` is empty only at the end, and `turn` is always who places the next disc.
    Without it, as in the judge, the turn stays until `pass_turn` or the opponent's `play`.

    >>> game = othello()
    >>> game.play(5, 6)
    >>> game.turn, game.counts
    ('W', Counts(black=4, white=1))
    """

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(cls, *args: Any, **kwargs: Any) -> Self: ...
    def __init__(
        self,
        board: BoardLike | None = None,
        turn: str = "B",
        *,
        size: int | None = None,
        goal: str | None = None,
        auto_pass: bool = False,
    ) -> None: ...
    @overload
    def play(self, move: SupportsIndex, col: SupportsIndex) -> None:
        """Plays a move: `play(5, 6)`, `play((5, 6))` or `play("f5")`. `play(None)` passes.

        If the side to move has no move, it passes first and its opponent plays the square, as in
        the judge's M. An illegal move raises IllegalMoveError and changes nothing.
        """
    @overload
    def play(self, move: SquareLike | None, col: None = None) -> None:
        """Plays a move: `play(5, 6)`, `play((5, 6))` or `play("f5")`. `play(None)` passes.

        If the side to move has no move, it passes first and its opponent plays the square, as in
        the judge's M. An illegal move raises IllegalMoveError and changes nothing.
        """
    def pass_turn(self) -> None:
        """Passes. Raises IllegalMoveError unless `must_pass` is true."""
    def undo(self) -> None:
        """Takes back the last `play` or `pass_turn`, with any pass that was made for it.

        Raises OthelloError at the start of the game.
        """
    def copy(self) -> Self:
        """An independent game with the same history."""
    @property
    def history(self) -> tuple[Square | None, ...]:
        """A tuple of every ply. A pass is `None`, whether it was implied or not."""
    @property
    def position(self) -> Position:
        """The current Position."""
    @property
    def start(self) -> Position:
        """The first Position."""
    def positions(self) -> list[Position]:
        """A list of the start, then the Position after each ply."""
    def transcript(self) -> str:
        """The squares played, run together with passes left out: `"f5d6c3"`.

        Another size, goal or start comes first, as in `"6x6;c2"`, so that it reads back.
        """
    @classmethod
    def from_transcript(
        cls,
        text: str | Sequence[SquareLike | None],
        start: BoardLike | None = None,
        *,
        size: int | None = None,
        goal: str | None = None,
        auto_pass: bool = False,
    ) -> Self:
        """The game that a transcript records, from `start` or the usual start of that `size`.

        It reads one game in any form that `othello.records` does: with move numbers, a label or
        notes, wrapped, or as PGN. Passes may be left out, or written as `--`, `pa`, `ps` or `pass`.
        It also takes a list of moves, such as a `history`. Raises ParseError or IllegalMoveError,
        naming the move.

        >>> othello.from_transcript("1. F5 d6, 2. C3").history
        ((5, 6), (6, 4), (3, 3))
        """
    def __eq__(self, other: object, /) -> bool: ...
    def __getstate__(self) -> tuple[Any, ...]: ...
    def __setstate__(self, state: tuple[Any, ...]) -> None: ...

@overload
def square_name(square: SupportsIndex, col: SupportsIndex) -> str:
    """The name of a square, or of a pass.

    >>> square_name((5, 6)), square_name(None)
    ('f5', 'pass')
    """

@overload
def square_name(square: SquareLike | None, col: None = None) -> str:
    """The name of a square, or of a pass.

    >>> square_name((5, 6)), square_name(None)
    ('f5', 'pass')
    """

def parse_square(name: str) -> Square:
    """The `(row, col)` of a square's name, in either case. Raises ParseError for anything else.

    >>> parse_square("f5")
    (5, 6)
    """

def transform_move(
    move: SquareLike | None, k: SupportsIndex, *, size: int = 8, inverse: bool = False
) -> Square | None:
    """The move that `move` becomes in `position.transformed(k)`, or with `inverse` the way back.

    >>> transform_move("f5", 1), transform_move(None, 1)
    ((5, 3), None)
    """

def lead_plot(leads: list[float], mistakes: list[tuple[int, str]], cursor: float | None) -> Svg:
    """The plot of `leads`, with each `(ply, text)` of `mistakes` marked, and a line at `cursor`."""

def cut_short_svg(game: _Board) -> Svg:
    """The picture of a game that was cut short, and so has nobody to move."""

def victory(name: str, is_black: bool, black: int, white: int) -> str:
    """Say that `name` has won, as in "White wins 40-24"."""

def board_pieces(size: int) -> dict[str, str | int]:
    """An empty `board`; the discs `B` and `W` and an `outline`, all on a1; and the size of a `cell`."""

def _restore_position(*payload: object) -> Position:
    """Opens a Position that version 0.1.0 pickled, as `(1, rows joined by "/", turn)`."""

def run_judge(
    text: str | bytes | bytearray | memoryview, *, on_illegal: Literal["raise", "ignore"] = "raise"
) -> str:
    r"""The exact output of the contest problem UVa 220 for `text`, which is `str` or `bytes`.

    Any line ends, spaces, letter case, Unicode encoding or heading gives the same answer as the
    strict layout. Bad input raises ParseError or IllegalMoveError, with `line`, `game`, and the
    `output` so far. With `on_illegal="ignore"`, an illegal M changes nothing and prints the counts.
    The input may be up to 256 MiB and the answer up to 1 GiB; `judge_stream` has no limit. From
    64 KiB up it uses a second thread, lets other Python threads run, and obeys Ctrl-C.

    >>> run_judge("1\nBW------\n" + "--------\n" * 7 + "B\nL\nM13\nQ\n").splitlines()[:3]
    ['(1,3)', 'Black -  3 White -  0', 'BBB-----']
    """

@final
class Judge:
    """The judge, fed a piece at a time. `othello.judge_stream` is its public face."""

    def __new__(cls, on_illegal: str) -> Self: ...
    def feed(self, piece: str | None) -> tuple[bytes, OthelloError | None]:
        """The answer to a piece, and the error that ended it, if any. `None` ends the input."""

@final
class Record:
    """A game, finished or not, and what is recorded about it. It never changes.

    `game` is an `othello` game, its moves as text, or a Position for a record with no moves.
    `score` is `(black, white)` or None; left out, it is the outcome if the game is over. `date` may
    be text, a year or a date. `tags` maps text to text or numbers.

    >>> record = Record(othello.from_transcript("f5d6"), black="Ada", tags={"Round": 1})
    >>> record.black, record.white, record.tags, record.game().turn
    ('Ada', None, {'Round': '1'}, 'B')
    """

    def __new__(
        cls,
        game: othello | Position | str,
        *,
        black: str | None = None,
        white: str | None = None,
        event: str | None = None,
        date: str | int | datetime.date | None = None,
        score: Sequence[SupportsIndex] | None = ...,
        tags: Mapping[str, str | float] | None = None,
    ) -> Self: ...
    @property
    def black(self) -> str | None:
        """Black's name, or None."""
    @property
    def white(self) -> str | None:
        """White's name, or None."""
    @property
    def event(self) -> str | None:
        """The tournament or match, or None."""
    @property
    def date(self) -> str | None:
        """The date as the file spells it, or None."""
    @property
    def score(self) -> tuple[int, int] | None:
        """`(black, white)` as recorded, or None. The score on the board is `position.outcome`."""
    @property
    def tags(self) -> dict[str, str]:
        """A new dict of every other tag."""
    @property
    def start(self) -> Position:
        """The first Position."""
    @property
    def position(self) -> Position:
        """The Position after the last move."""
    @property
    def history(self) -> tuple[Square | None, ...]:
        """A tuple of every ply. A pass is `None`, whether the file has it or not."""
    def positions(self) -> list[Position]:
        """A list of the start, then the Position after each ply."""
    def transcript(self) -> str:
        """The squares played, run together with passes left out: `"f5d6c3"`.

        Another size, goal or start comes first, as in `"6x6;c2"`, so that it reads back.
        """
    def game(self) -> othello:
        """A new `othello` game with all the moves played."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

_Piece: TypeAlias = tuple[list[tuple[list[Record], OthelloError | None]], list[tuple[int, Record]]]

@final
class TextReader:
    """One text file, fed a piece at a time. `othello.records.read` is its public face."""

    def __new__(cls, format: str, file: str, start: Position, turn: str | None) -> Self: ...
    def feed(self, piece: str | None) -> _Piece:
        """Runs of records, each with the error after it, and the doubtful scores. `None` ends the file."""

@final
class WthorNames:
    """WTHOR's players or tournaments, from a text with one a line."""

    def __new__(cls, text: str) -> Self: ...

@final
class WthorReader:
    """As `TextReader`, for a WTHOR file."""

    def __new__(cls, file: str, players: WthorNames, events: WthorNames) -> Self: ...
    def feed(self, piece: bytes | None) -> _Piece:
        """As `TextReader.feed`."""

def _restore_record(*payload: object) -> Record:
    """Opens a Record that version 0.1.0 pickled, as `(1, rows, turn, transcript, keywords)`."""

def pasted_record(text: str, start: Position, turn: str | None) -> Record:
    """The one game or board in `text`. `turn` is who moves on a board that does not say."""

def position_with_side(board: BoardLike, turn: str | None = None) -> Position:
    """A position, a game's current position, or a board. `turn` is who moves if it does not say."""

def is_wthor(head: bytes, file: str) -> bool:
    """Whether `head` starts WTHOR. Raises ParseError, naming `file`, for a picture or the like."""

def text_format(head: str, file: str) -> str:
    """The name of the format that `head` starts. Raises ParseError, naming `file`, if there is none."""

def wthor_name_lines(file: bytes, width: int) -> bytes:
    """The names of a WTHOR name file whose slots have `width` bytes, one a line."""

def record_contradicts_board(record: Record) -> bool:
    """Whether the game is over, and its recorded score names another winner than its board."""

def record_text(record: Record, format: str) -> str:
    """A record as it stands in a file."""

def annotated_pgn(record: Record, comments: list[str]) -> str:
    """A record as PGN, with one of `comments` after each ply."""

def record_scores(record: Record) -> dict[Square | None, int]:
    """The scores that a record gives to the moves of its last position."""

def scored_record(position: Position, scores: Mapping[Any, Any]) -> Record:
    """The record of a position with `{move: score}`."""

def record_actions(record: Record) -> bytes:
    """A byte for each ply of a record: its action in `othello.batch`."""

# A NumPy array. These stubs must hold without NumPy.
_Array: TypeAlias = Any
_Reached: TypeAlias = tuple[Sequence[Position], bytes, int]

@final
class BatchCore:
    """The games of an `othello.batch.Batch`."""

    def __new__(
        cls,
        starts: Sequence[Position],
        threads: int,
        positions: Sequence[Position] | None = None,
        finals: Sequence[Position | None] | None = None,
    ) -> Self: ...
    @property
    def games(self) -> int:
        """The number of games."""
    @property
    def size(self) -> int:
        """The side of every board."""
    def step(self, actions: _Array, outcomes: _Array, picked: bytes | None = None) -> None:
        """`outcomes` is zeroed, and gets an int8 reward for each game, then a bool for each."""
    def reset(self, picked: bytes | None = None) -> None: ...
    def observations(self, array: _Array) -> None: ...
    def final_observations(self, array: _Array) -> None: ...
    def legal_mask(self, array: _Array) -> None: ...
    def turns(self, array: _Array) -> None: ...
    def positions(self) -> list[Position]: ...
    def final_positions(self) -> list[Position | None]: ...
    def state(self) -> tuple[list[Position], list[Position], list[Position | None]]:
        """The starts, the positions and the finals, which rebuild it."""

@final
class MctsCore:
    """The trees of an `othello.batch.Mcts`."""

    def __new__(
        cls,
        starts: Sequence[Position],
        settings: tuple[float, float, float, int, int],
        threads: int,
        reached: _Reached | None = None,
    ) -> Self: ...
    def state(self) -> tuple[list[Position], _Reached]:
        """The `starts` and what it has `reached`, which rebuild it."""
    def leaves(self, observations: _Array, legal_mask: _Array) -> None: ...
    def update(self, priors: _Array, values: _Array) -> None: ...
    def advance(self, actions: _Array, outcomes: _Array) -> None:
        """As `BatchCore.step`."""
    def visits(self, array: _Array) -> None: ...
    def values(self) -> list[float]: ...
    def nodes(self) -> int: ...
    def observations(self, array: _Array) -> None: ...
    def positions(self) -> list[Position]: ...

@final
class ExplorerCore:
    """The index of an `othello.explorer.Database`."""

    def __new__(cls, records: Sequence[Record]) -> Self: ...
    @property
    def players(self) -> list[str]:
        """Every player's name. A query gives a player as a place in this list."""
    def moves(
        self, position: Position, player: int | None, since: int | None
    ) -> list[tuple[Square | None, int, int, int, int, float | None]]:
        """`(move, games, wins, draws, losses, score)` for each move, the most played first."""
    def games(self, position: Position, player: int | None, since: int | None) -> list[int]:
        """The places, among the records, of the games that reach `position`."""

if sys.platform == "linux":
    def confine_thread(
        listable: Sequence[Path], readable: Sequence[Path], writable: Sequence[Path]
    ) -> None:
        """Confines this thread for good, and every program that it then starts."""

def before_fork() -> None:
    """Waits until no batch is in use. It is for `os.register_at_fork`."""

def after_fork() -> None:
    """Lets batches release the GIL again, in the parent and in the child."""

def replay_games(
    starts: Sequence[Position],
    actions: _Array,
    has_passes: bool,
    first: int,
    threads: int,
    arrays: Sequence[_Array],
) -> None:
    """Fills the `arrays` of the boards, legal masks, flips and turns of some games of one size.

    `actions` has a row for each start. Errors number the games from `first`.
    """

def random_playouts(
    position: BoardLike, games: int, seed: int, threads: int, moves: bool
) -> bytearray:
    """An int8 score for each game, then with `moves` a row of int8 actions for each."""

def position_planes(position: Position) -> bytearray:
    """A bool for each square of the mover's plane, then of the opponent's."""

def action_sources(size: int) -> list[bytes]:
    """For each of the 8 symmetries, the action that it carries to each action."""

def to_action(move: SquareLike | None, size: int = 8) -> int:
    """The action of a move: `size * (row - 1) + (col - 1)`, or `size * size` for a pass.

    >>> to_action("f5"), to_action(None)
    (37, 64)
    """

def from_action(action: SupportsIndex, size: int = 8) -> Square | None:
    """The move of an action: `(row, col)`, or None for a pass.

    >>> from_action(37), from_action(64)
    ((5, 6), None)
    """

_Report: TypeAlias = Callable[[int, int, tuple[int, int] | None], object] | None

def solve(
    board: _Board, threads: int, seconds: float | None, report: _Report
) -> tuple[int, list[Square | None], int] | None:
    """`(score, line, nodes)`, or `None` if the time ran out."""

def analyse(
    board: _Board, depth: int, threads: tuple[int, int], seconds: float | None, report: _Report
) -> tuple[list[tuple[Square | None, float, list[Square | None]]], bool, int, int]:
    """`([(move, score, line)], exact, depth, nodes)`. `threads` is for estimating and for solving."""

def evaluate(board: _Board) -> float:
    """The score with no look-ahead."""

def best_rival(
    board: _Board,
    played: Square | None,
    bar: int,
    depth: int,
    budget: int | None,
    threads: int,
    report: _Report,
) -> tuple[Square | None, float, list[Square | None]] | None:
    """`(move, score, line)` for the best move but `played`, if it scores above `bar`."""

def score_many(
    boards: Sequence[_Board],
    depth: int,
    exact_empties: int,
    threads: int,
    report: Callable[[int], object] | None,
) -> tuple[list[float], list[Square | None]]:
    """`(scores, moves)`. It calls `report(done)`."""

@final
class Engine:
    """Tables that last from one move to the next."""

    def __new__(cls) -> Self: ...
    def choose(
        self,
        board: _Board,
        depth: int,
        threads: int,
        seconds: tuple[float, float] | None,
        bonuses: Sequence[float],
        report: _Report,
    ) -> tuple[Square | None, float, bool, int, int]:
        """`(move, score, exact, depth, nodes)`. `seconds` is how long is enough, and the most."""
