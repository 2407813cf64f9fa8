"""What a resumed tournament takes from its folder, where the folder does not simply store it."""

import os
import re
import warnings
from collections.abc import Mapping
from typing import Any

from othello import ArgumentError, OthelloError
from othello._course.download import labels_of
from othello._course.gradebook import Gradebook, is_usual
from othello._course.submission import Submission
from othello._support.text import counted
from othello.arena._entrants import Entrant
from othello.arena._schedule import MOST_PLIES, Schedule, random_openings_name


def recalled_games(gradebook: Gradebook, given: int) -> int:
    """The folders of 0.2.0 do not say. One that was finished shows it by its games."""
    if not is_usual(given) or "games" in gradebook.options or not gradebook.entries:
        games: int = gradebook.recalled("games", given)
        return games
    played = 1 + max(int(entry["key"][2]) for entry in gradebook.entries)
    marks = gradebook.earlier_marks()
    is_finished = marks and all(row["score"] is not None for row in marks)
    if is_finished:
        return played
    games = max(played, given)
    unknown = f"{gradebook.path} does not say how many games were planned; playing {games} a pair"
    warnings.warn(unknown, RuntimeWarning, stacklevel=3)
    return games


def recalled_memory(gradebook: Gradebook, given: float | None) -> float | None:
    """A class's usual limit is stored as an `int`, and its agents' fingerprints have it so."""
    stored: float | None = gradebook.recalled("memory_limit", given)
    return None if given is None and isinstance(stored, int) else stored


def recalled_openings(
    gradebook: Gradebook, source: Any, plies: int | None
) -> tuple[Any, int | None]:
    if source is not None or plies is not None:
        return source, plies
    names = {random_openings_name(plies): plies for plies in range(MOST_PLIES + 1)}
    return gradebook.options.get("openings_file"), names.get(gradebook.settings.get("openings", ""))


def stored_path(source: object) -> str | None:
    if isinstance(source, str | os.PathLike) and os.path.exists(source):
        return os.path.abspath(source)
    return None


def stored_baselines(players: Mapping[str, Any] | None) -> dict[str, Any]:
    """Only names and levels can be stored. Other players must be given again."""
    if not players or not all(type(player) in (str, int) for player in players.values()):
        return {"against": None, "current_folder": None}
    names_files = any(re.search("[.:]", str(player)) for player in players.values())
    return {"against": dict(players), "current_folder": os.getcwd() if names_files else None}


def labelled(gradebook: Gradebook | None, submissions: list[Submission]) -> dict[str, Submission]:
    """A game is seeded by its players' labels, so a student keeps theirs when a namesake comes."""
    current = {(submission.name, submission.id): submission for submission in submissions}
    earlier = _earlier_labels(gradebook) if gradebook else {}
    labels = labels_of([*current, *earlier]) | earlier
    if gradebook:
        gradebook.options["students"] = [[*student, labels[student]] for student in current]
    return {labels[student]: submission for student, submission in current.items()}


def _earlier_labels(gradebook: Gradebook) -> dict[tuple[str, str], str]:
    if "students" in gradebook.options:
        return {(name, id): label for name, id, label in gradebook.options["students"]}
    return labels_of((row["name"], row["id"]) for row in gradebook.earlier_marks())


def refuse_to_lose_games(
    gradebook: Gradebook, entrants: Mapping[str, Entrant], schedule: Schedule
) -> None:
    """Raise if a game that was played has no place in this `schedule`."""
    earlier, baselines = [entry["key"] for entry in gradebook.entries], set(schedule.baselines)
    if gone := {name for key in earlier for name in key[:2]} - entrants.keys():
        raise ArgumentError(
            f"{min(gone)} played in the earlier run, and would lose their marks;"
            " resume with everybody, or give a new folder"
        )
    for black, white, repeat, *_ in earlier:
        cause = entrants[black].machine_error or entrants[white].machine_error
        if cause:
            raise OthelloError(f"the games of {black} and {white} would be lost: {cause}")
        if repeat >= schedule.games:
            cause = f"it has more than {counted(schedule.games, 'game')} for a pair"
        elif baselines and (black in baselines) == (white in baselines):
            cause = f"{black} and {white} have met in it, and would not now"
        if cause:
            raise ArgumentError(f"the folder would lose games: {cause}; give a new folder")
