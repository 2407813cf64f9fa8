"""The page and the games that all entrants may see. They have no mark, error or output."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from othello import records
from othello._games.own_games import own_games
from othello._games.played import Effort, Forfeit, PlayedGame
from othello._games.replays import replays_of
from othello._pages import render
from othello._results.folder import GAMES, PUBLIC
from othello._support.files import write_text


def write_public(
    folder: Path,
    title: str,
    games: Sequence[PlayedGame],
    standings: object,
    baselines: Sequence[str],
) -> None:
    if not games:
        for name in ("index.html", GAMES):
            (folder / PUBLIC / name).unlink(missing_ok=True)
        return
    games = list(map(_only_moves, games))
    entrants = {name for game in games for name in (game.black, game.white)} - set(baselines)
    page = render(
        "public.html",
        title=title,
        standings=standings,
        own=own_games(games, entrants),
        baselines=list(baselines),
        replays=replays_of(games),
    )
    write_text(folder / PUBLIC / "index.html", page)
    records.write(folder / PUBLIC / GAMES, games, overwrite=True)


def _only_moves(game: PlayedGame) -> PlayedGame:
    first, second = (
        one and Forfeit(one.player, "exit", "", None, one.position)
        for one in (game.forfeit, game.second_forfeit)
    )
    return replace(game, forfeit=first, second_forfeit=second, efforts=(Effort(), Effort()))
