"""A game played at the keyboard: what `othello play` runs."""

import re

from othello import OthelloError, othello, square_name
from othello._base.terms import COLOUR_NAMES, take_back
from othello._hosting.file_player import FilePlayer
from othello._hosting.host import PythonHost
from othello._hosting.resolve import PlayerLike, opponent_from
from othello._support.text import printable
from othello.records._games import GameLike, game_of
from othello.search import analyse

__all__ = ["play"]

_HELP = "Type a square such as f5 (or its row and column, 5 6), or hint, undo or quit."


def play(
    game: GameLike,
    black: PlayerLike | None = None,
    white: PlayerLike | None = None,
    *,
    colour: bool = False,
) -> None:
    """Play `game` on until it ends or is left, then print its transcript.

    An `othello` game is moved in place. A side is a player, its class, a level, a name or a file,
    or `None` for a person, who is asked with `input`. A player's error is raised.
    """
    played = game if isinstance(game, othello) else game_of(game).game()
    sides = {"B": black, "W": white}
    people = {side for side, player in sides.items() if player is None}
    hosts = {side: PythonHost(opponent_from(sides[side])) for side in sides.keys() - people}
    style = "colour" if colour else "pretty"
    if people:
        print(_HELP)
    try:
        while not played.is_over:
            if played.must_pass:
                played.pass_turn()
            if played.history[-1:] == (None,):  # With `auto_pass`, the game made it.
                print(f"{COLOUR_NAMES[played.positions()[-2].turn]} has no move and passes.")
            if played.turn in hosts:
                _let_it_move(hosts[played.turn], played)
            else:
                print(f"\n{played.render(style)}")
                while not _obey(input(f"{COLOUR_NAMES[played.turn]}> "), played, people):
                    pass
        print(f"\n{played.render(style)}")
    except (EOFError, KeyboardInterrupt):
        print()
    finally:
        print(f"Transcript: {played.transcript() or '(no moves)'}")


def _let_it_move(host: PythonHost, game: othello) -> None:
    name, turn = COLOUR_NAMES[game.turn], host.ask(game)
    if turn.fault:
        print(printable(f"{name} {turn.fault.reason}"))
        if isinstance(turn.fault.error, EOFError) and isinstance(host.player, FilePlayer):
            raise OthelloError(f"{name} failed") from turn.fault.error  # It is no person leaving.
        raise turn.fault.error
    game.play(turn.move)
    print(f"{name} plays {square_name(turn.move)}.")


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
        numbers = re.fullmatch(r"\(?(\d\d?(?=[ ,])|\d(?=\d\)?$))[ ,]*(\d\d?)\)?", words)
        try:
            game.play((int(numbers[1]), int(numbers[2])) if numbers else words)
        except OthelloError as error:
            print(f"{error}. Try again.")
        else:
            return True
    return False
