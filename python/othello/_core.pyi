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
    "victory",
    "wthor_name_lines",
]
if sys.platform == "linux":
    __all__ += ["confine_thread"]

__version__: str
KERNEL: str

@disjoint_base
class _Board:
    """The methods that games and positions share. None of them changes the board.

    A square is `(row, col)` or a name: `(5, 6)` is `"f5"`. Rows and columns count from 1, and row 1
    is at the top.
    """

    def legal_moves(self, colour: str | None = None) -> list[Square]:
        """Return the squares where the side to move can play, row by row.

        The list is empty if that side must pass or the game is over. Asking never changes the turn.
        Give a `colour` to get that side's moves, whoever is to move.

        >>> othello().legal_moves()
        [(3, 4), (4, 3), (5, 6), (6, 5)]
        """
    def legal_actions(self) -> list[int]:
        """Return the legal moves as the action numbers that `othello.batch` uses.

        If the side to move must pass, the list holds only the action for a pass.

        >>> othello().legal_actions()
        [19, 26, 37, 44]
        """
    def stable(self, colour: str) -> list[Square]:
        """Return discs of `colour` that can never be flipped, row by row.

        Every disc in the list is safe, but discs whose safety is hard to prove may be missing.

        >>> Position("BBW-/-BW-/-BW-/----").stable("B")
        [(1, 1), (1, 2)]
        """
    def frontier(self, colour: str) -> list[Square]:
        """Return the discs of `colour` that are next to an empty square, row by row."""
    def obf(self) -> str:
        """Return the board and the side to move as one line of text.

        Both `othello(...)` and `Position(...)` can read this text back.

        >>> Position(size=4).obf()
        '-----OX--XO----- X'
        """
    def grid(self) -> list[list[int]]:
        """Return the board as a list of rows, with 1 for black, -1 for white and 0 for empty.

        >>> Position(size=4).grid()[1]
        [0, -1, 1, 0]
        """
    @overload
    def is_legal(self, move: SupportsIndex, col: SupportsIndex) -> bool:
        """Return whether the side to move may make this move. `None` means a pass.

        >>> othello().is_legal("f5"), othello().is_legal(1, 1)
        (True, False)
        """
    @overload
    def is_legal(self, move: SquareLike | None, col: None = None) -> bool:
        """Return whether the side to move may make this move. `None` means a pass.

        >>> othello().is_legal("f5"), othello().is_legal(1, 1)
        (True, False)
        """
    @overload
    def flips(self, move: SupportsIndex, col: SupportsIndex) -> list[Square]:
        """Return the discs that this move would flip, row by row, or `[]` if it is illegal.

        >>> othello().flips("f5")
        [(5, 5)]
        """
    @overload
    def flips(self, move: SquareLike | None, col: None = None) -> list[Square]:
        """Return the discs that this move would flip, row by row, or `[]` if it is illegal.

        >>> othello().flips("f5")
        [(5, 5)]
        """
    @property
    def turn(self) -> Literal["B", "W"]:
        """The side to move: `"B"` or `"W"`."""
    @property
    def size(self) -> int:
        """The number of rows, which is an even number from 4 to 16."""
    @property
    def goal(self) -> str:
        """`"most"` if the side with more discs wins, or `"fewest"` if the side with fewer does."""
    @property
    def must_pass(self) -> bool:
        """Whether the side to move has no move but its opponent has one.

        It is False once the game is over.
        """
    @property
    def is_over(self) -> bool:
        """Whether the game is over, which it is when neither side can move."""
    @property
    def counts(self) -> Counts:
        """How many discs each side has, as the named tuple `Counts(black, white)`."""
    def count(self, colour: str) -> int:
        """Return how many discs of `colour` are on the board.

        >>> othello().count("B")
        2
        """
    @property
    def outcome(self) -> Outcome | None:
        """The result as `Outcome(winner, black, white)`, or `None` if the game is not over.

        The score is the official one: empty squares go to the winner, and are shared in a draw. In
        a game for the fewest discs, empty squares count for nobody.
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
        """Return the board as text, with no newline at the end.

        The style `"plain"` gives only the rows, as the judge's command Q prints them. `"pretty"`
        adds coordinates, the legal moves (`*`), the last move (in brackets), the counts and the
        turn. `"colour"` draws the same picture in colour, for a terminal.

        `hints=False` hides the legal moves. `numbered=True` labels the columns with numbers, as UVa
        220 does. With `outcome=False`, a finished game shows the side to move instead of the
        result.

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
        """Return a picture of the board as SVG text, which a notebook shows as an image.

        `highlight` lists squares to outline, up to 100,000 with repeats. `labels` gives text to
        write on squares, and `heat` gives numbers to shade them by. Each of those two is either a
        dict keyed by square, or a list of rows like the board's. A value of `None`, or a heat of
        NaN, leaves its square alone. `hints`, `numbered` and `outcome` work as in `render`.

        >>> othello().svg(highlight=["f5"], labels={"d3": "+2"}).startswith("<svg")
        True
        """
    def _repr_svg_(self) -> str:
        """Return the picture that a notebook shows."""
    def _repr_html_(self) -> str:
        """Return the picture as HTML, which shrinks to fit and shows in untrusted notebooks."""

@final
class Position(_Board):
    """A board and the side to move, with no history. It never changes, so it can be a dict key.

    `Position()` is the usual start. `size` may be any even number from 4 to 16. With
    `goal="fewest"`, the side with fewer discs wins.

    For another position, give a `board`. It may be a list of rows, or text: rows, one run of
    squares, or a diagram. Write B, X, * or 1 for black; W, O or -1 for white; and -, . or 0 for an
    empty square.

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
        """Return the position whose `bitboards` are `(black, white)`.

        >>> Position.from_bitboards(*Position().bitboards) == Position()
        True
        """
    @overload
    def after(self, move: SupportsIndex, col: SupportsIndex) -> Position:
        """Return the position after one move. An illegal move raises IllegalMoveError.

        This never passes for you, so the sides always alternate, as minimax expects. When a side
        must pass, call `after(None)`.
        """
    @overload
    def after(self, move: SquareLike | None, col: None = None) -> Position:
        """Return the position after one move. An illegal move raises IllegalMoveError.

        This never passes for you, so the sides always alternate, as minimax expects. When a side
        must pass, call `after(None)`.
        """
    def children(self) -> list[tuple[Square | None, Position]]:
        """Return a list with a pair `(move, position after it)` for each legal move.

        If the side to move must pass, the only pair has the move `None`. If the game is over, the
        list is empty.
        """
    @property
    def bitboards(self) -> tuple[int, int]:
        """The discs as two integers, `(black, white)`, with one bit for each square.

        On boards up to 8x8, a square's bit is number `8 * (row - 1) + (col - 1)`. On larger boards,
        each row takes 16 bits instead of 8.
        """
    def symmetries(self) -> list[Position]:
        """Return the 8 rotations and reflections of this position. The first is unchanged."""
    def transformed(self, k: SupportsIndex) -> Position:
        """Return `symmetries()[k]`. Use `transform_move` to turn a move in the same way."""
    @property
    def canonical_symmetry(self) -> int:
        """The smallest `k` for which `transformed(k)` equals `canonical()`."""
    def canonical(self) -> Position:
        """Return the one of `symmetries()` that stands for them all.

        Positions that are rotations or reflections of each other give the same answer.
        """
    def perft(self, depth: SupportsIndex) -> int:
        """Count the ways to play the next `depth` moves, which is a test of move generation.

        A pass counts as a move. A game that ends sooner counts once.

        >>> Position().perft(6)
        8200
        """
    def copy(self) -> Position:
        """Return this same position. It can never change, so it needs no copy."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@disjoint_base
class othello(_Board):
    """A game of Othello, which keeps the current position and the moves that led to it.

    `othello()` has the usual start. `size` may be any even number from 4 to 16. With
    `goal="fewest"`, the side with fewer discs wins.

    To start from another position, give a `board`. It may be a Position, a list of rows, or text:
    rows, one run of squares, or a diagram. Write B, X, * or 1 for black; W, O or -1 for white; and
    -, . or 0 for an empty square.

    A side with no legal move must pass. By default, as in the judge, it stays that side's turn
    until you call `pass_turn` or play the opponent's move. With `auto_pass=True`, the game passes
    at once. Then `legal_moves()` is empty only at the end, and `turn` is always the side that
    places the next disc.

    Two games are equal if they have the same start and the same history.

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
        """Play a move: `play(5, 6)`, `play((5, 6))` or `play("f5")`. `play(None)` passes.

        If the side to move has no move, it passes first and its opponent plays the square, as with
        the judge's command M. An illegal move raises IllegalMoveError and changes nothing.
        """
    @overload
    def play(self, move: SquareLike | None, col: None = None) -> None:
        """Play a move: `play(5, 6)`, `play((5, 6))` or `play("f5")`. `play(None)` passes.

        If the side to move has no move, it passes first and its opponent plays the square, as with
        the judge's command M. An illegal move raises IllegalMoveError and changes nothing.
        """
    def pass_turn(self) -> None:
        """Pass the turn. This raises IllegalMoveError unless `must_pass` is true."""
    def undo(self) -> None:
        """Take back the last `play` or `pass_turn`, and any automatic pass that came with it.

        This raises OthelloError if there is nothing to take back.
        """
    def copy(self) -> Self:
        """Return a copy of the game, with its history. Playing in one leaves the other alone."""
    @property
    def history(self) -> tuple[Square | None, ...]:
        """A tuple of all the moves so far. Every pass is in it as `None`, even an automatic one."""
    @property
    def position(self) -> Position:
        """The current Position."""
    @property
    def start(self) -> Position:
        """The Position that the game began from."""
    def positions(self) -> list[Position]:
        """Return a list of Positions: the start, and then one after each move or pass."""
    def transcript(self) -> str:
        """Return the moves as one string, such as `"f5d6c3"`. Passes are left out.

        If the game has an unusual size, goal or start, the string begins by saying so, as in
        `"6x6;c2"`. That lets `from_transcript` read it back.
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
        """Return the game whose moves are in `text`.

        The moves are played from `start`, or else from the usual start for `size`. The text may be
        one game in any form that `othello.records` reads: it may have move numbers, a label, notes
        or several lines, or be PGN. Passes may be left out, or written as `--`, `pa`, `ps` or
        `pass`. You may also give a list of moves, such as another game's `history`.

        A bad move raises ParseError or IllegalMoveError, whose message names the move.

        >>> othello.from_transcript("1. F5 d6, 2. C3").history
        ((5, 6), (6, 4), (3, 3))
        """
    def __eq__(self, other: object, /) -> bool: ...
    def __getstate__(self) -> tuple[Any, ...]: ...
    def __setstate__(self, state: tuple[Any, ...]) -> None: ...

@overload
def square_name(square: SupportsIndex, col: SupportsIndex) -> str:
    """Return the name of a square, or `"pass"` for `None`.

    >>> square_name((5, 6)), square_name(None)
    ('f5', 'pass')
    """

@overload
def square_name(square: SquareLike | None, col: None = None) -> str:
    """Return the name of a square, or `"pass"` for `None`.

    >>> square_name((5, 6)), square_name(None)
    ('f5', 'pass')
    """

def parse_square(name: str) -> Square:
    """Return the `(row, col)` of a square's name, which may be in upper or lower case.

    Any other text raises ParseError.

    >>> parse_square("f5")
    (5, 6)
    """

def transform_move(
    move: SquareLike | None, k: SupportsIndex, *, size: int = 8, inverse: bool = False
) -> Square | None:
    """Return where `move` lies on the board of `position.transformed(k)`.

    With `inverse=True`, go the other way: from the transformed board back to the original.

    >>> transform_move("f5", 1), transform_move(None, 1)
    ((5, 3), None)
    """

def lead_plot(leads: list[float], mistakes: list[tuple[int, str]], cursor: float | None) -> Svg:
    """Plot `leads`. Each `(ply, text)` in `mistakes` gets a dot, and the ply `cursor` gets a line."""

def cut_short_svg(game: _Board) -> Svg:
    """Draw a game that was stopped early, so that nobody is to move."""

def victory(name: str, is_black: bool, black: int, white: int) -> str:
    """Say that `name` has won, as in "White wins 40-24"."""

def board_pieces(size: int) -> dict[str, str | int]:
    """Return a dict of the parts from which a page can draw its own board.

    `board` is the SVG of an empty board. `B`, `W` and `outline` are two discs and an outline, all
    drawn on a1. `cell` is the width of a square.
    """

def _restore_position(*payload: object) -> Position:
    """Load a Position that version 0.1.0 pickled as `(1, rows joined by "/", turn)`."""

def run_judge(
    text: str | bytes | bytearray | memoryview, *, on_illegal: Literal["raise", "ignore"] = "raise"
) -> str:
    r"""Answer the contest problem UVa 220, and return exactly the output that it asks for.

    `text` is the whole input, as `str` or `bytes`. Its line ends, spaces, letter case and Unicode
    encoding make no difference, and nor does a heading above it.

    Bad input raises ParseError or IllegalMoveError. The error has the attributes `line` and `game`,
    and `output` holds the answer so far. With `on_illegal="ignore"`, an illegal M command leaves
    the board alone and prints the counts.

    The input may be up to 256 MiB, and the answer up to 1 GiB. For more, use `judge_stream`. An
    input of 64 KiB or more is judged on a second thread. Meanwhile other Python threads can run,
    and Ctrl-C works.

    >>> run_judge("1\nBW------\n" + "--------\n" * 7 + "B\nL\nM13\nQ\n").splitlines()[:3]
    ['(1,3)', 'Black -  3 White -  0', 'BBB-----']
    """

@final
class Judge:
    """The judge behind `othello.judge_stream`, which takes its input a piece at a time."""

    def __new__(cls, on_illegal: str) -> Self: ...
    def feed(self, piece: str | None) -> tuple[bytes, OthelloError | None]:
        """Judge the next piece of the input, or finish if `piece` is `None`.

        This returns the answer to that piece, and the error that stopped it or `None`.
        """

@final
class Record:
    """A game, finished or not, with details such as its players and score. It never changes.

    `game` is an `othello` game, or its moves as text. For a record with no moves, give a Position.
    `score` is `(black, white)` or None. If you leave it out and the game is over, it is taken from
    the board. `date` may be text, a year or a date. `tags` is a dict of any other details, whose
    keys are text and whose values are text or numbers.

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
        """The name of the tournament or match, or None."""
    @property
    def date(self) -> str | None:
        """The date, written as it is in the file, or None."""
    @property
    def score(self) -> tuple[int, int] | None:
        """The recorded score as `(black, white)`, or None.

        It may differ from the score on the board, which is `position.outcome`.
        """
    @property
    def tags(self) -> dict[str, str]:
        """A new dict of the tags that have no attribute of their own."""
    @property
    def start(self) -> Position:
        """The Position that the game began from."""
    @property
    def position(self) -> Position:
        """The Position after the last move."""
    @property
    def history(self) -> tuple[Square | None, ...]:
        """A tuple of all the moves. Every pass is in it as `None`, even if the file left it out."""
    def positions(self) -> list[Position]:
        """Return a list of Positions: the start, and then one after each move or pass."""
    def transcript(self) -> str:
        """Return the moves as one string, such as `"f5d6c3"`. Passes are left out.

        If the game has an unusual size, goal or start, the string begins by saying so, as in
        `"6x6;c2"`. That lets `othello.from_transcript` read it back.
        """
    def game(self) -> othello:
        """Return a new `othello` game in which all the moves have been played."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

_Piece: TypeAlias = tuple[list[tuple[list[Record], OthelloError | None]], list[tuple[int, Record]]]

@final
class TextReader:
    """Reads one text file, a piece at a time, for `othello.records.read`."""

    def __new__(cls, format: str, file: str, start: Position, turn: str | None) -> Self: ...
    def feed(self, piece: str | None) -> _Piece:
        """Read the next piece of the file, or finish if `piece` is `None`.

        This returns two lists. The first has pairs `(records, the error after them or None)`. The
        second has `(index, record)` for each record whose score contradicts its board.
        """

@final
class WthorNames:
    """The names of WTHOR's players or tournaments, made from text with one name on each line."""

    def __new__(cls, text: str) -> Self: ...

@final
class WthorReader:
    """Reads one WTHOR file, a piece at a time, for `othello.records.read`."""

    def __new__(cls, file: str, players: WthorNames, events: WthorNames) -> Self: ...
    def feed(self, piece: bytes | None) -> _Piece:
        """Read the next piece of the file. This works like `TextReader.feed`."""

def _restore_record(*payload: object) -> Record:
    """Load a Record that version 0.1.0 pickled as `(1, rows, turn, transcript, keywords)`."""

def pasted_record(text: str, start: Position, turn: str | None) -> Record:
    """Return the one game or board in `text`. `turn` is the side to move if the text does not say."""

def position_with_side(board: BoardLike, turn: str | None = None) -> Position:
    """Return the Position of a game, a position or a board.

    `turn` is the side to move if the board does not say.
    """

def is_wthor(head: bytes, file: str) -> bool:
    """Return whether `head`, the first bytes of a file, is the start of a WTHOR file.

    If it is a picture, an archive or the like, this raises a ParseError that names `file`.
    """

def text_format(head: str, file: str) -> str:
    """Return the name of the format of a text that starts with `head`.

    If it is in no known format, this raises a ParseError that names `file`.
    """

def wthor_name_lines(file: bytes, width: int) -> bytes:
    """Return the names in a WTHOR name file, one on each line. The file has `width` bytes a name."""

def record_contradicts_board(record: Record) -> bool:
    """Return whether the game is over and its recorded score disagrees with the board on who won."""

def record_text(record: Record, format: str) -> str:
    """Return the text of a record in `format`."""

def annotated_pgn(record: Record, comments: list[str]) -> str:
    """Return a record as PGN, with one of `comments` after each move or pass."""

def record_scores(record: Record) -> dict[Square | None, int]:
    """Return `{move: score}` for the moves that a record scores in its last position."""

def scored_record(position: Position, scores: Mapping[Any, Any]) -> Record:
    """Return a record of `position` that stores `scores`, which is `{move: score}`."""

def record_actions(record: Record) -> bytes:
    """Return a record's moves and passes as the action numbers of `othello.batch`, one byte each."""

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
        """The number of rows of every board."""
    def step(self, actions: _Array, outcomes: _Array, picked: bytes | None = None) -> None:
        """Play an action in each game that is `picked`, or by default in all of them.

        `outcomes` must be full of zeros. Its first half gets an int8 reward for each game, and its
        second half a bool that says whether the game ended.
        """
    def reset(self, picked: bytes | None = None) -> None: ...
    def observations(self, array: _Array) -> None: ...
    def final_observations(self, array: _Array) -> None: ...
    def legal_mask(self, array: _Array) -> None: ...
    def turns(self, array: _Array) -> None: ...
    def positions(self) -> list[Position]: ...
    def final_positions(self) -> list[Position | None]: ...
    def state(self) -> tuple[list[Position], list[Position], list[Position | None]]:
        """Return the `starts`, `positions` and `finals` from which this batch can be rebuilt."""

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
        """Return the `starts` and `reached` from which this search can be rebuilt."""
    def leaves(self, observations: _Array, legal_mask: _Array) -> None: ...
    def update(self, priors: _Array, values: _Array) -> None: ...
    def advance(self, actions: _Array, outcomes: _Array) -> None:
        """Play an action in each game. `outcomes` is filled as in `BatchCore.step`."""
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
        """Every player's name. Queries refer to a player by an index into this list."""
    def moves(
        self, position: Position, player: int | None, since: int | None
    ) -> list[tuple[Square | None, int, int, int, int, float | None]]:
        """Return `(move, games, wins, draws, losses, score)` for each move, most played first."""
    def games(self, position: Position, player: int | None, since: int | None) -> list[int]:
        """Return the indices of the records whose games reach `position`."""

if sys.platform == "linux":
    def confine_thread(
        listable: Sequence[Path], readable: Sequence[Path], writable: Sequence[Path]
    ) -> None:
        """Confines this thread for good, and every program that it then starts."""

def before_fork() -> None:
    """Wait until no batch is in use. This is a hook for `os.register_at_fork`."""

def after_fork() -> None:
    """Let batches release the GIL again. Both the parent and the child call this."""

def replay_games(
    starts: Sequence[Position],
    actions: _Array,
    has_passes: bool,
    first: int,
    threads: int,
    arrays: Sequence[_Array],
) -> None:
    """Replay games of one size, filling `arrays` with their boards, legal masks, flips and turns.

    `actions` has one row for each start. In error messages, the first game has the number `first`.
    """

def random_playouts(
    position: BoardLike, games: int, seed: int, threads: int, moves: bool
) -> bytearray:
    """Play random games, and return an int8 score for each.

    With `moves`, the scores are followed by a row of int8 actions for each game.
    """

def position_planes(position: Position) -> bytearray:
    """Return a bool for each square, first for the side to move's discs and then for the opponent's."""

def action_sources(size: int) -> list[bytes]:
    """Return a table for each of the 8 symmetries. Entry `a` is the action that turns into `a`."""

def to_action(move: SquareLike | None, size: int = 8) -> int:
    """Return the action number of a move.

    A square's number is `size * (row - 1) + (col - 1)`, and a pass is `size * size`.

    >>> to_action("f5"), to_action(None)
    (37, 64)
    """

def from_action(action: SupportsIndex, size: int = 8) -> Square | None:
    """Return the move that an action number stands for: `(row, col)`, or None for a pass.

    >>> from_action(37), from_action(64)
    ((5, 6), None)
    """

_Report: TypeAlias = Callable[[int, int, tuple[int, int] | None], object] | None

def solve(
    board: _Board, threads: int, seconds: float | None, report: _Report
) -> tuple[int, list[Square | None], int] | None:
    """Solve the position. Return `(score, line, nodes)`, or `None` if the time ran out."""

def analyse(
    board: _Board, depth: int, threads: tuple[int, int], seconds: float | None, report: _Report
) -> tuple[list[tuple[Square | None, float, list[Square | None]]], bool, int, int]:
    """Score every move, and return `([(move, score, line)], exact, depth, nodes)`.

    `threads` is a pair: how many to use for estimating, and how many for solving.
    """

def evaluate(board: _Board) -> float:
    """Return the score of the position without looking ahead."""

def best_rival(
    board: _Board,
    played: Square | None,
    bar: int,
    depth: int,
    budget: int | None,
    threads: int,
    report: _Report,
) -> tuple[Square | None, float, list[Square | None]] | None:
    """Find the best move other than `played`.

    Return `(move, score, line)` if it scores more than `bar`, or else `None`.
    """

def score_many(
    boards: Sequence[_Board],
    depth: int,
    exact_empties: int,
    threads: int,
    report: Callable[[int], object] | None,
) -> tuple[list[float], list[Square | None]]:
    """Search every board, and return `(scores, best moves)`. Progress goes to `report(done)`."""

@final
class Engine:
    """A search that keeps its tables from one move to the next."""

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
        """Choose a move, and return `(move, score, exact, depth, nodes)`.

        `seconds` is a pair. The search starts no deeper pass after the first, and stops at the
        second.
        """
