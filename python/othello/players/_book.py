"""A player that follows a collection of games."""

import random
from collections.abc import Callable

from othello import Position, othello, transform_move
from othello._base.types import Clock, SquareLike
from othello._guest.players import Caller, instance_of
from othello._support.arguments import whole_number
from othello.explorer import Database
from othello.players._names import named
from othello.players._simple import Asked, Player, board_of, moves_of


class BookPlayer:
    """Plays moves at random, as often as they occur in a `database`, or in one `player`'s games.

    When the book has no move, it asks `then`, which is a level, a built-in player's name, or a
    player of your own. It `wants` the clock and the game, to pass them on to that player. Without a
    `seed` it draws on the `random` module.

    >>> from othello import square_name
    >>> from othello.explorer import Database
    >>> book = BookPlayer(Database(["f5d6", "f5d6c3"]))
    >>> square_name(book("d3"))
    'c5'
    """

    wants = ("clock", "game")

    def __init__(
        self,
        database: Database,
        *,
        player: str | None = None,
        then: Player | int | str = 5,
        seed: int | None = None,
    ) -> None:
        if not isinstance(database, Database):
            raise TypeError(f"a book is an explorer.Database, not {type(database).__name__}")
        database.moves(Position(), player=player)  # An unknown name raises now.
        self.database, self.player = database, player
        self.then: Callable[..., SquareLike] = (
            instance_of(then) if callable(then) else named(str(then))
        )
        self.seed = None if seed is None else whole_number(seed, "seed")
        self._generator = None if seed is None else random.Random(self.seed)

    def __call__(
        self, position: Asked, *, clock: Clock | None = None, game: othello | None = None
    ) -> SquareLike:
        given = board_of(position)
        board = Position(given)
        moves_of(board)
        rows = self.database.moves(board, player=self.player) if board.size <= 8 else []
        if not rows:
            game = game or (given if isinstance(given, othello) else othello(board))
            answer: SquareLike = Caller(self.then)(game, clock or Clock(None, None))
            return answer
        generator = self._generator or random
        (row,) = generator.choices(rows, [row.games for row in rows])
        # In a symmetric position, one row stands for all the mirror images of its move.
        mirrors = [k for k, image in enumerate(board.symmetries()) if image == board]
        move = transform_move(row.move, generator.choice(mirrors), size=board.size)
        assert move is not None
        return move

    def __repr__(self) -> str:
        settings = f"player={self.player!r}, then={self.then!r}, seed={self.seed}"
        return f"BookPlayer({self.database!r}, {settings})"
