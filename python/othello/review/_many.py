"""Reviews many games, one on each core."""

import contextlib
import itertools
import warnings
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import Any

from othello import OthelloError
from othello._support.arguments import MOST_SEARCH_THREADS, worker_count
from othello._support.progress import progress_bar
from othello.explorer._players import Players, words_in
from othello.records import Record
from othello.records._games import games_of
from othello.review._judging import Judge
from othello.review._review import Review
from othello.review._season import Season, sides_of

_MOST_GAMES = 10_000


def review_many(
    source: Any,
    *,
    player: str | None = None,
    depth: int | None = None,
    exact_empties: int | None = None,
    from_ply: int | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> Season:
    """Review up to 10,000 games from files or a list, as `review` does, and sum them up.

    With a `player`, named by any words of their name, only their games and moves count.
    A broken game is skipped with a warning. It uses every core unless `threads` says otherwise,
    and Ctrl-C returns the games that were finished.
    """
    judge = Judge(depth, exact_empties, from_ply, threads=1)
    workers = worker_count(threads, "threads", MOST_SEARCH_THREADS)
    name, games = _chosen(games_of(source, on_error="skip"), player)
    reviews: dict[int, Review] = {}
    with (
        contextlib.suppress(KeyboardInterrupt),
        progress_bar("games", shown=progress, total=len(games)) as bar,
        contextlib.closing(_reviewed(games, judge, workers)) as finished,
    ):
        for number, judged in finished:
            reviews[number] = judged
            bar.update()
    numbers = tuple(sorted(reviews))
    return Season(tuple(reviews[one] for one in numbers), name, len(reviews) < len(games), numbers)


def _chosen(records: Iterator[Record], player: str | None) -> tuple[str | None, dict[int, Record]]:
    """The player's whole name, and the games to review, by their numbers."""
    name = None
    found = dict(enumerate(itertools.islice(records, None if player else _MOST_GAMES + 1), 1))
    if found and player is not None:
        spellings = {name for one in found.values() for name in (one.black, one.white) if name}
        names = list({words_in(name) or name: name for name in sorted(spellings)}.values())
        name = player if player in spellings else names[Players(names).number(player)]
        found = {number: one for number, one in found.items() if sides_of(name, one)}
    games = {number: one for number, one in found.items() if one.history}
    if not games:
        raise OthelloError("there is no game with moves to review")
    if len(found) > _MOST_GAMES:
        raise OthelloError(f"there are over {_MOST_GAMES:,} games to review; choose fewer")
    if empty := len(found) - len(games):
        warnings.warn(f"{empty} of the games have no moves", RuntimeWarning, stacklevel=3)
    return name, games


def _reviewed(
    games: dict[int, Record], judge: Judge, workers: int
) -> Generator[tuple[int, Review], None, None]:
    """Yield each game's number and review, as soon as the review is finished."""
    if workers == 1:  # A browser starts no thread.
        yield from ((number, judge.review(game)) for number, game in games.items())
        return
    with ThreadPoolExecutor(workers) as pool:
        try:
            places = {pool.submit(judge.review, game): at for at, game in games.items()}
            for future in as_completed(places):
                yield places[future], future.result()
        finally:
            judge.stopped.set()
            pool.shutdown(cancel_futures=True)
