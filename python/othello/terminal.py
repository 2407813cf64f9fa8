"""Plays a game or a drill in the terminal, for `othello play` and `othello drill`."""

import re

from othello import OthelloError, othello, square_name
from othello._base.basics import COLOUR_NAMES, take_back
from othello._base.types import SquareLike
from othello._hosting.file_player import FilePlayer
from othello._hosting.host import PythonHost
from othello._hosting.resolve import PlayerLike, opponent_from
from othello._support.text import printable
from othello.records._games import GameLike, game_of
from othello.review import Drill
from othello.search import analyse

__all__ = ["play", "practise"]

_HELP = "Type a square such as f5 (or its row and column, 5 6), or hint, undo or quit."
_DRILL_HELP = "Type the best move, such as f5, or skip or quit."
_AFTER_AN_ANSWER = "Press Enter for the next, or type play (to play it out), game or quit> "
_QUIT = ("q", "quit", "exit")
# Without a space or a comma, the row and the column have one digit each.
_ROW_AND_COLUMN = re.compile(r"\(?(\d\d?(?=[ ,])|\d(?=\d\)?$))[ ,]*(\d\d?)\)?")


def play(
    game: GameLike,
    black: PlayerLike | None = None,
    white: PlayerLike | None = None,
    *,
    colour: bool = False,
) -> None:
    """Continue `game` until it ends or a person quits, then print its transcript.

    An `othello` game is changed in place. Each side is a player, its class, a level, a name or a
    file, or `None` for a person, who is asked with `input`. A player's error is raised.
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
            if played.history[-1:] == (None,):  # `auto_pass` may have passed already.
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
            raise OthelloError(f"{name} failed") from turn.fault.error  # EOFError means "quit".
        raise turn.fault.error
    game.play(turn.move)
    print(f"{name} plays {square_name(turn.move)}.")


def _obey(typed: str, game: othello, people: set[str]) -> bool:
    """Carry out what a person typed, and say whether the position changed."""
    words = typed.strip().lower()
    if words in _QUIT:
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
        try:
            game.play(_square_in(words))
        except OthelloError as error:
            print(f"{error}. Try again.")
        else:
            return True
    return False


def _square_in(words: str) -> SquareLike:
    numbers = _ROW_AND_COLUMN.fullmatch(words)
    return (int(numbers[1]), int(numbers[2])) if numbers else words


def practise(drill: Drill, *, colour: bool = False) -> None:
    """Pose the puzzles of `drill` until it ends or the person quits, then print a summary."""
    print(_DRILL_HELP)
    try:
        while not drill.is_over:
            print(f"\n{drill}\n{drill.position.render('colour' if colour else 'pretty')}")
            if _is_answered(drill):
                _look_into(drill, colour)
            drill.next()
        print(f"\n{drill}")
    except (EOFError, KeyboardInterrupt):
        print(f"\n{drill.summary()}")


def _asked(prompt: str) -> str:
    words = input(prompt).strip().lower()
    if words in _QUIT:
        raise EOFError
    return words


def _is_answered(drill: Drill) -> bool:
    """Ask until the person gives a legal move, and return False if they skip the puzzle instead."""
    while (words := _asked(f"{COLOUR_NAMES[drill.position.turn]}> ")) not in ("s", "skip"):
        if words in ("", "?", "help"):
            print(_DRILL_HELP)
            continue
        try:
            print(drill.answer(_square_in(words)))
        except OthelloError as error:
            print(f"{error}. Try again.")
        else:
            return True
    return False


def _look_into(drill: Drill, colour: bool) -> None:
    while (words := _asked(_AFTER_AN_ANSWER)) not in ("", "n", "next"):
        if words in ("p", "play"):
            sides = (None, drill.defender) if drill.position.turn == "B" else (drill.defender, None)
            play(othello(drill.position), *sides, colour=colour)
        elif words in ("g", "game"):
            print(printable(drill.story()))
            if drill.source:
                print(f"Transcript: {drill.source.game.transcript()}")
