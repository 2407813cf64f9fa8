"""The exceptions and a warning. Their attributes live in `__dict__`, so they pickle whole."""


class OthelloError(ValueError):
    """The base of every error that this package raises for bad input.

    `line` and `game` count from 1 and are `None` where they do not apply. `output` is all that
    `run_judge` answered before the fault.
    """

    __module__ = "othello"

    def __init__(
        self,
        message: str = "",
        *,
        line: int | None = None,
        game: int | None = None,
        output: str = "",
    ) -> None:
        super().__init__(message)
        self.line = line
        self.game = game
        self.output = output

    def __str__(self) -> str:
        message = super().__str__()
        return message if self.line is None else f"line {self.line}: {message}"


class ArgumentError(OthelloError):
    """A wrong call, such as a number out of range. A command exits with 2 for it."""

    __module__ = "othello"


class ParseError(OthelloError):
    """Text that cannot be read. The message quotes it and says what belongs there."""

    __module__ = "othello"


class IllegalMoveError(OthelloError):
    """A move against the rules.

    `move` is the `(row, col)` that was tried, or `None` for a pass. `legal_moves` lists the
    squares that could have been played instead. From a batch, `index` is the game's, from 0.
    """

    __module__ = "othello"
    index: int | None = None

    def __init__(
        self,
        message: str = "",
        *,
        move: tuple[int, int] | None = None,
        legal_moves: list[tuple[int, int]] | None = None,
        line: int | None = None,
        game: int | None = None,
        output: str = "",
    ) -> None:
        super().__init__(message, line=line, game=game, output=output)
        self.move = move
        self.legal_moves = legal_moves or []


class UnreadTextWarning(UserWarning):
    """Text that was not understood, and that cannot change a board or a game."""

    __module__ = "othello"


class OffBoardError(OthelloError, IndexError):
    """A look-up of a square that the board does not have."""

    __module__ = "othello"
