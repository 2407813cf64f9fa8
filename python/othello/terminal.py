"""A game played at the keyboard: what `othello play` runs."""

import re

from othello import OthelloError, othello, square_name
from othello._base.asking import ask
from othello._base.history import take_back
from othello._base.terms import COLOUR_NAMES
from othello.players import Player
from othello.search import analyse

__all__ = ["play"]

_HELP = "Type a square such as f5 (or its row and column, 5 6), or hint, undo or quit."


def play(
    game: othello, black: Player | None = None, white: Player | None = None, *, colour: bool = False
) -> None:
    """Play `game` on until it ends or is left, then print its transcript.

    A side that is `None` is a person, who is asked with `input`.
    """
    sides = {"B": black, "W": white}
    people = {side for side, player in sides.items() if player is None}
    style = "colour" if colour else "pretty"
    if people:
        print(_HELP)
    try:
        while not game.is_over:
            name, player = COLOUR_NAMES[game.turn], sides[game.turn]
            if game.must_pass:
                print(f"{name} has no move and passes.")
                game.pass_turn()
            elif player is not None:
                move = ask(player, game)
                game.play(move)
                print(f"{name} plays {square_name(move)}.")
            else:
                print(f"\n{game.render(style)}")
                while not _obey(input(f"{name}> "), game, people):
                    pass
        print(f"\n{game.render(style)}")
    except (EOFError, KeyboardInterrupt):
        print()
    print(f"Transcript: {game.transcript() or '(no moves)'}")


def _obey(typed: str, game: othello, people: set[str]) -> bool:
    """Carry out what a person typed. True if the position has changed."""
    words = typed.strip().lower()
    if words in ("q", "quit", "exit"):
        raise EOFError
    if words in ("u", "undo"):
        undone = take_back(game, people)
        if not undone:
            print("There is no move of yours to undo.")
        return undone
    if words in ("h", "hint", "hints"):
        print(analyse(game))
    elif words in ("", "?", "help"):
        print(_HELP)
    else:
        numbers = re.fullmatch(r"\(?(\d)[ ,]*(\d)\)?", words)
        try:
            game.play((int(numbers[1]), int(numbers[2])) if numbers else words)
        except OthelloError as error:
            print(f"{error}. Try again.")
        else:
            return True
    return False
