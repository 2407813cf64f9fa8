"""A tournament's games so far, kept in memory and in its files as each is finished."""

import io
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from othello import Position, records
from othello._support.arguments import ArgumentError
from othello._support.files import PathLike, check_writable
from othello._support.results_folder import ResultsFolder
from othello.arena._entrants import Entrant
from othello.arena._game import Fixture
from othello.arena.results import Effort, Forfeit, PlayedGame

_GROWING_FORMATS = (".pgn", ".ggf", ".csv")


class GamesFile:
    """It grows a game at a time, and is put in order at the end."""

    def __init__(self, path: PathLike) -> None:
        self._path = Path(path)
        self._is_begun = False
        if self._path.suffix.lower() not in _GROWING_FORMATS:
            raise ArgumentError("games are saved to a file that ends in .pgn, .ggf or .csv")

    def check(self) -> None:
        if not self._path.parent.is_dir():
            raise ArgumentError(f"there is no folder {self._path.parent} to save the games in")
        check_writable(self._path)

    def add(self, game: PlayedGame, so_far: Mapping[int, PlayedGame]) -> None:
        if not self._is_begun:
            self.finish(list(so_far.values()))
        elif self._path.is_file():
            text = io.StringIO()
            records.write(text, game, format=self._path.suffix)
            is_table = self._path.suffix.lower() == ".csv"
            with open(self._path, "a", encoding="utf-8", newline="") as file:
                file.write(text.getvalue().partition("\n")[2] if is_table else text.getvalue())

    def finish(self, games: list[PlayedGame]) -> None:
        if games:
            records.write(self._path, games)
            self._is_begun = True


class Keeper:
    """`games` is by their numbers in the schedule."""

    def __init__(
        self, folder: ResultsFolder | None, save: GamesFile | None, entrants: Mapping[str, Entrant]
    ) -> None:
        self.games: dict[int, PlayedGame] = {}
        self._folder, self._entrants = folder, entrants
        self._files = [
            file for file in [save, folder and GamesFile(folder.path / "games.pgn")] if file
        ]
        self._earlier = (
            {tuple(result["key"]): result["game"] for result in folder.results} if folder else {}
        )
        if gone := {name for key in self._earlier for name in key[:2]} - entrants.keys():
            raise ArgumentError(
                f"{min(gone)} played in the earlier run, and would lose their marks;"
                " resume with everybody, or give a new folder"
            )

    def _key(self, fixture: Fixture) -> tuple[str | int, ...]:
        prints = (self._entrants[name].fingerprint[:16] for name in (fixture.black, fixture.white))
        return (fixture.black, fixture.white, fixture.repeat, *prints)

    def recalls(self, fixture: Fixture) -> bool:
        """Whether an earlier run played this game between the same players. If so it is taken."""
        stored = self._earlier.get(self._key(fixture))
        if stored is not None:
            self.games[fixture.number] = _loaded(stored)
        return stored is not None

    def keep(self, fixture: Fixture, game: PlayedGame) -> None:
        if fixture.number in self.games:
            return
        self.games[fixture.number] = game
        if self._folder:
            self._folder.keep(
                {"key": self._key(fixture), "game": asdict(game, dict_factory=_plain)}
            )
        for file in self._files:
            file.add(game, self.games)

    def in_order(self) -> list[PlayedGame]:
        return [game for _, game in sorted(self.games.items())]

    def finish(self) -> None:
        for file in self._files:
            file.finish(self.in_order())


def _plain(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: value.obf() if isinstance(value, Position) else value for name, value in fields}


def _loaded(stored: dict[str, Any]) -> PlayedGame:
    fields = stored.copy()
    for name in ("forfeit", "second_forfeit"):
        if forfeit := fields[name]:
            fields[name] = Forfeit(**forfeit | {"position": Position(forfeit["position"])})
    fields["start"] = Position(fields["start"]) if fields["start"] else None
    fields["efforts"] = tuple(Effort(*effort) for effort in fields["efforts"])
    return PlayedGame(**fields)
