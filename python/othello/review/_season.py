"""Many games' reviews, summed up for one player."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from othello import Position, Svg
from othello._base.basics import COLOUR_NAMES, empties
from othello._pages import render
from othello._pages.viewer import viewer_data
from othello._support.text import aligned, counted, printable
from othello.explorer import opening_name
from othello.explorer._players import words_in
from othello.records import Record
from othello.records._captions import pairing_of, players_of
from othello.review._puzzles import Puzzle, Source, clear_scores, exact_scores
from othello.review._review import Review, Verdict, record_of, shown_game, worst_first

_PHASES = ("opening", "midgame", "endgame")
_SHOWN_WORST = 10


class Losses(NamedTuple):
    """The totals of `games`, of `moves` that were judged, of `mistakes`, and of `discs` lost."""

    games: int
    moves: int
    mistakes: int
    discs: float

    @property
    def per_move(self) -> float:
        """The mean loss in discs."""
        return self.discs / self.moves if self.moves else 0.0


class _Move(NamedTuple):
    """A judged move. `game` is the index of its game among the reviews."""

    game: int
    position: Position
    verdict: Verdict


@dataclass(frozen=True, repr=False)
class Season:
    """The `reviews` of some games, and the discs that `player` lost. `None` means both sides.

    It is `interrupted` if Ctrl-C left some games out. `numbers` has each game's place among those
    that were read, from 1. `print` shows its tables.
    """

    reviews: tuple[Review, ...]
    player: str | None = None
    interrupted: bool = False
    numbers: tuple[int, ...] = ()

    @property
    def by_phase(self) -> dict[str, Losses]:
        """The losses in the `opening`, `midgame` and `endgame`, each a third of a full game."""
        found = self._losses(lambda move: _phase_of(move.position))
        return {phase: found[phase] for phase in _PHASES if phase in found}

    @property
    def by_colour(self) -> dict[str, Losses]:
        """The losses as `Black` and as `White`."""
        return dict(sorted(self._losses(lambda move: COLOUR_NAMES[move.verdict.turn]).items()))

    @property
    def by_opening(self) -> dict[str, Losses]:
        """The losses in whole games, grouped by the name of the opening, the commonest first."""
        names = [opening_name(record_of(one)) or "unnamed" for one in self.reviews]
        found = self._losses(lambda move: names[move.game])
        return dict(sorted(found.items(), key=lambda item: (-item[1].games, item[0])))

    def worst(self, count: int = _SHOWN_WORST) -> list[tuple[Review, Verdict]]:
        """Up to `count` mistakes, each with its game's review, in the order of `Review.worst`."""
        return [(self.reviews[move.game], move.verdict) for move in self._mistakes()[:count]]

    def puzzles(self) -> list[Puzzle]:
        """The position before each mistake, with every move's score, worst first.

        A mistake that is too early to be exact gives a puzzle only if another move stands clear in
        a deep search. `Drill` takes the puzzles, and `records.write` saves them as OBF.
        """
        mistakes: dict[Position, _Move] = {}
        for move in self._mistakes():
            mistakes.setdefault(move.position, move)
        return list(filter(None, map(self._puzzle, mistakes.values())))

    def _puzzle(self, move: _Move) -> Puzzle | None:
        position, verdict = move.position, move.verdict
        scores = exact_scores(position) if verdict.exact else clear_scores(position)
        if scores is None or scores[verdict.move] == max(scores.values()):
            return None
        source = Source(record_of(self.reviews[move.game]), verdict.ply)
        return Puzzle(position, scores, verdict.exact, source)

    def svg(self) -> Svg:
        """Draw a bar chart of the mean discs lost per move, by phase and by colour."""
        return Svg(render("season.svg", bars=self.by_phase | self.by_colour))

    def html(self) -> str:
        """A self-contained web page: the tables, the worst moves, and the games to step through."""
        games = dict(zip(self._numbers, map(shown_game, self.reviews), strict=True))
        return render(
            "season.html",
            games=games,
            numbers=self._numbers,
            pairings=[pairing_of(record_of(one)) for one in self.reviews],
            replays=viewer_data(games),
            **self._parts(),
        )

    @property
    def _numbers(self) -> Sequence[int]:
        return self.numbers or range(1, len(self.reviews) + 1)

    def _moves(self) -> Iterator[_Move]:
        for number, judged in enumerate(self.reviews):
            record = record_of(judged)
            own = sides_of(self.player, record)
            for position, verdict in zip(record.positions(), judged.verdicts, strict=False):
                if verdict.judged and verdict.move and verdict.turn in own:
                    yield _Move(number, position, verdict)

    def _mistakes(self) -> list[_Move]:
        mistakes = [move for move in self._moves() if move.verdict.is_mistake]
        return sorted(mistakes, key=lambda move: worst_first(self.reviews[move.game], move.verdict))

    def _losses(self, kind_of: Callable[[_Move], str]) -> dict[str, Losses]:
        kinds: dict[str, list[_Move]] = {}
        for move in self._moves():
            kinds.setdefault(kind_of(move), []).append(move)
        return {
            kind: Losses(
                len({move.game for move in moves}),
                len(moves),
                sum(move.verdict.is_mistake for move in moves),
                sum(move.verdict.loss for move in moves),
            )
            for kind, moves in kinds.items()
        }

    def _summary(self) -> str:
        total = self._losses(lambda _: "").get("", Losses(0, 0, 0, 0))
        games = counted(len(self.reviews), "game")
        who = self.player or "Both sides"
        ending = " It was interrupted before the other games." if self.interrupted else ""
        mistakes = counted(total.mistakes, "mistake")
        return f"{who} made {mistakes} in {games}, and lost {total.discs:.0f} discs.{ending}"

    def _parts(self) -> dict[str, Any]:
        """Return the parts that the text, the page and the notebook's view all show."""
        kinds = {"Phase": self.by_phase, "Colour": self.by_colour, "Opening": self.by_opening}
        return {
            "season": self,
            "summary": self._summary(),
            "tables": [_table(title, losses) for title, losses in kinds.items()],
            "worst": [(move, self._place_of(move)) for move in self._mistakes()[:_SHOWN_WORST]],
        }

    def _place_of(self, move: _Move) -> str:
        black, white = players_of(record_of(self.reviews[move.game]))
        players = f" ({black} v {white})" if black and white else ""
        return f"Game {self._numbers[move.game]}{players}, ply {move.verdict.ply}"

    def __str__(self) -> str:
        parts = self._parts()
        tables = ["\n".join(aligned(rows, names_first=True)) for rows in parts["tables"]]
        worst = [f"  {place}: {move.verdict.with_result()}" for move, place in parts["worst"]]
        listed = "\n".join(["The worst moves:", *(printable(line, keep="") for line in worst)])
        summary = printable(parts["summary"], keep="")
        return "\n\n".join([summary, *tables, *([listed] if worst else [])])

    def __repr__(self) -> str:
        return f"<Season: {printable(self._summary(), keep='')}>"

    def _repr_svg_(self) -> str:
        return str(self.svg())

    def _repr_html_(self) -> str:
        return render("notebook_season.html", **self._parts())


def sides_of(player: str | None, record: Record) -> list[str]:
    """Return the colours that `player` had, ignoring a name's case and the order of its words."""
    names = {"B": record.black, "W": record.white}
    wanted = player and words_in(player)
    return [
        side
        for side, name in names.items()
        if player is None or name == player or (wanted and words_in(name or "") == wanted)
    ]


def _phase_of(position: Position) -> str:
    moves = position.size**2 - 4
    played = max(0, moves - empties(position))
    return _PHASES[len(_PHASES) * played // moves]


def _table(title: str, losses: dict[str, Losses]) -> list[list[str]]:
    rows = [[title, "Games", "Moves", "Mistakes", "Discs lost", "A move"]]
    for name, one in losses.items():
        counts = map(str, (one.games, one.moves, one.mistakes))
        rows.append([name, *counts, f"{one.discs:.0f}", f"{one.per_move:.2f}"])
    return rows
