"""Calls that work, which the stubs must accept, and calls that raise, which they must reject."""

import othello as package
from othello import Othello, Position, square_name
from othello.players import EnginePlayer, GreedyPlayer, RandomPlayer
from othello.records import Record


def what_works() -> None:
    game = Othello(auto_pass=True)
    game.play(5, 6)
    for player in (EnginePlayer(3), GreedyPlayer(), RandomPlayer(1)):
        game.play(player(game))
    game.undo()
    game.is_legal("f5")
    game.flips([3, 3])
    Position().after((5, 6)).count("B")
    square_name(None)
    Record("f5d6")
    package.search.solve(Othello.from_transcript("b1", size=4))


# With --strict, an `ignore` that is not needed is an error.
WHAT_RAISES = [
    lambda: Othello().play(37),  # type: ignore[call-overload]
    lambda: Othello().play("f5", 1),  # type: ignore[call-overload]
    lambda: Othello().is_legal(37),  # type: ignore[call-overload]
    lambda: Othello().flips(37),  # type: ignore[call-overload]
    lambda: Position().after(37),  # type: ignore[call-overload]
    lambda: square_name(37),  # type: ignore[call-overload]
    lambda: GreedyPlayer()(37),  # type: ignore[arg-type]
]
