"""A tournament's games so far, which are kept in its journal and in files of games as they end."""

import io
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from othello import ArgumentError, OthelloError, records
from othello._games.played import PlayedGame
from othello._hosting.contenders import Contender
from othello._results.folder import GAMES
from othello._results.journal import Journal, key_of
from othello._support.files import replacing
from othello._support.text import counted
from othello.arena._rules import Rules
from othello.arena._schedule import Schedule, ScheduledGame
from othello.records import add_missing

_FINGERPRINT_LENGTH = 16


def stored_rules(journal: Journal[PlayedGame]) -> dict[str, Any]:
    """Return a journal's rules. If version 1 lacks the games per pair, count its entries."""
    if journal.version_1 is None:
        return journal.options
    if journal.version_1.kind != "tournament":
        raise OthelloError(f"{journal.folder} holds the results of another kind of run")
    repeats = [entry["key"][2] for entry in journal.version_1.entries]
    return ({"games": max(repeats) + 1} if repeats else {}) | journal.version_1.options


class KeptGames:
    """The finished `games`, by number. Each is added to the files, which are sorted at the end."""

    def __init__(
        self,
        journal: Journal[PlayedGame],
        files: list[Path],
        players: Mapping[str, Contender],
        rules: Rules,
        schedule: Schedule,
    ) -> None:
        self.games: dict[int, PlayedGame] = {}
        self._journal, self._files, self._rules = journal, files, rules
        # The numbers of the games that this run has played, and not recalled.
        self._played: set[int] = set()
        self._fingerprints = {name: one.fingerprint for name, one in players.items()}
        if journal.version_1:
            for entry in journal.version_1.entries:
                black, white, repeat, *fingerprints = entry["key"]
                key = self._key(black, white, repeat // 2, fingerprints)
                journal.results[key] = journal.checked(PlayedGame, entry["game"])
        _refuse_to_lose_games(journal, schedule)
        for file in files:
            if not self._is_in_folder(file):
                add_missing(file, [])  # This raises now if it can take no games.
        journal.options = rules.fixed | rules.others

    def recall(self, game: ScheduledGame) -> bool:
        """Take this game from an earlier run with the same players. Say whether there was one."""
        # Who is Black in an odd last game changes when a player joins.
        swapped = (
            [] if game.has_return_game else [game._replace(black=game.white, white=game.black)]
        )
        for one in [game, *swapped]:
            if played := self._journal.results.get(self._key_of(one)):
                self.games[game.number] = replace(played, opening_plies=len(game.opening.history))
                return True
        return False

    def keep(self, game: ScheduledGame, played: PlayedGame) -> None:
        self._journal.keep(self._key_of(game), played)
        if not self._played:
            self._add_recalled()
        self.games[game.number] = played
        self._played.add(game.number)
        for file in self._files:
            records.write(file, played, append=True)

    def in_order(self) -> tuple[PlayedGame, ...]:
        return tuple(game for _, game in sorted(self.games.items()))

    def finish_files(self) -> None:
        """Sort the files' games, so that their order does not depend on the number of workers."""
        if not self._played:
            self._add_recalled()
        added = [self.games[number] for number in sorted(self._played)]
        for file in self._files:
            if self._is_in_folder(file) and self.games:
                records.write(file, self.in_order(), overwrite=True)
            elif added and file.is_file():
                _put_in_order(file, added)

    def _is_in_folder(self, file: Path) -> bool:
        """Say whether `file` is the results folder's own, which holds just the journal's games."""
        folder = self._journal.folder
        return folder is not None and file.resolve() == (folder / GAMES).resolve()

    def _add_recalled(self) -> None:
        for file in self._files:
            if not self._is_in_folder(file):
                add_missing(file, self.in_order())
            elif file.exists() or self.games:
                records.write(file, self.in_order(), overwrite=True)

    def _key_of(self, game: ScheduledGame) -> str:
        fingerprints = [self._fingerprints[name] for name in (game.black, game.white)]
        return self._key(game.black, game.white, game.round, fingerprints)

    def _key(self, black: str, white: str, round: int, fingerprints: list[str]) -> str:
        short = [one[:_FINGERPRINT_LENGTH] for one in fingerprints]
        return key_of(black, white, round, short, self._rules.fixed)


def _refuse_to_lose_games(journal: Journal[PlayedGame], schedule: Schedule) -> None:
    baselines = set(schedule.baselines)
    games = stored_rules(journal).get("games", 0)
    for pair in {frozenset([game.black, game.white]) for game in journal.results.values()}:
        if gone := pair - {*schedule.entrants, *baselines}:
            cause = f"{min(gone)} played in the earlier run"
        elif schedule.games < games:
            cause = f"it has more than {counted(schedule.games, 'game')} for a pair"
        elif baselines and len(pair & baselines) != 1:
            cause = f"{min(pair)} and {max(pair)} have met in it, and would not now"
        else:
            continue
        raise ArgumentError(f"the folder would lose games: {cause}; give a new folder")


def _put_in_order(file: Path, games: list[PlayedGame]) -> None:
    """Rewrite the end of the file, if it has just these games and none of someone else's."""
    heading, text = io.BytesIO(), io.BytesIO()
    records.write(heading, [], format=file.suffix)  # A table starts with its column names.
    records.write(text, games, format=file.suffix)
    ordered = text.getvalue().removeprefix(heading.getvalue())
    content = file.read_bytes()
    start = len(content) - len(ordered)
    is_ours = sorted(content[start:].splitlines()) == sorted(ordered.splitlines())
    if start >= 0 and is_ours:
        with replacing(file) as new:
            new.write(content[:start] + ordered)
