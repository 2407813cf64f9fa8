"""The protocol of the NBoard GUI, version 2."""

import io
import queue
import re
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TextIO

from othello import OthelloError, Position, othello, records, square_name
from othello._base.basics import WHOLE_GAME, after_any_pass, empties
from othello._base.types import Square
from othello._support.text import printable, quoted
from othello.players import Clock, EnginePlayer
from othello.search import analyse

_DEFAULT_DEPTH = 12
# Solving takes about as long as a search that stops this many moves short of the end.
_SOLVING_LEAD = 6
_DEPTH_BETWEEN_HINTS = 4
_SECONDS = r"\d{1,9}(?:\.\d*)?"
_TIMED_MOVE = re.compile(rf"(?<![A-Z])([BW])\[[^\]/]*/[^\]/]*/({_SECONDS})\]")
_MAIN_TIME = re.compile(rf"(?:\d{{1,9}}:){{0,2}}{_SECONDS}")
# A script may close its input and still want the answers, so each command then gets this long.
_SECONDS_AFTER_END = 10.0


def serve_nboard(
    commands: Iterable[str],
    replies: TextIO,
    *,
    level: int | None = None,
    seconds: float | None = None,
    threads: int = 1,
    seed: int | None = None,
) -> None:
    """Read NBoard `commands` and write the answers to `replies`, until `quit` or the end of input.

    The engine plays at `level`, for `seconds` a move, or else to the depth that `set depth` gives.
    It keeps within the game's clock. A command that fails is answered with `status error:`.
    """
    is_fixed = level is not None or seconds is not None
    player = EnginePlayer(level, seconds=seconds, threads=threads, seed=seed)
    inbox = _Inbox(commands)
    server = _Server(inbox, replies, player, follows_depth=not is_fixed)
    for name, rest in inbox:
        try:
            server.obey(name, rest)
        except _Interrupted:
            server.say("status")
        except OthelloError as error:
            server.say(f"status error: {name}: {printable(str(error), keep='')}")


class _Server:
    def __init__(
        self, inbox: "_Inbox", replies: TextIO, player: EnginePlayer, *, follows_depth: bool
    ) -> None:
        self._inbox, self._replies = inbox, replies
        self._player, self._follows_depth = player, follows_depth
        self._depth = _DEFAULT_DEPTH
        self._game = othello()
        # A side without a clock has no entry.
        self._seconds_left: dict[str, float] = {}

    def say(self, line: str) -> None:
        print(line, file=self._replies, flush=True)

    def obey(self, name: str, rest: str) -> None:
        """Carry out one command. An unknown one is ignored, as the protocol requires."""
        if name == "set":
            setting, _, rest = rest.partition(" ")
            name = f"set {setting}"
        commands: dict[str, Callable[[], None]] = {
            "nboard": lambda: self.say("set myname othello"),
            "set depth": lambda: self._set_depth(rest),
            "set game": lambda: self._set_game(rest),
            "move": lambda: self._move(rest),
            "go": self._go,
            "hint": lambda: self._hint(_count(rest or "1")),
            "ping": lambda: self.say(f"pong {printable(rest)}".rstrip()),
            "learn": lambda: self.say("learned"),
            "analyze": self._analyze,
        }
        if name in commands:
            commands[name]()

    def _set_depth(self, depth: str) -> None:
        self._depth = min(_count(depth), WHOLE_GAME)

    def _set_game(self, text: str) -> None:
        found = list(records.read(io.StringIO(text), format="ggf"))
        if len(found) != 1:
            raise OthelloError(f"expected one game in GGF, not {quoted(text)}")
        self._game, tags = found[0].game(), found[0].tags
        allowed = {side: _main_time(tags.get(f"T{side}", tags.get("TI", ""))) for side in "BW"}
        self._seconds_left = {side: seconds for side, seconds in allowed.items() if seconds > 0}
        for side, seconds in _TIMED_MOVE.findall(text):
            self._spend(side, float(seconds))

    def _move(self, text: str) -> None:
        move, _, seconds = [*text.split("/"), "", ""][:3]
        is_pass = move.lower() in ("pa", "pass")
        side = after_any_pass(self._game.position).turn
        self._game.play(None if is_pass else move)
        if not is_pass and re.fullmatch(_SECONDS, seconds):
            self._spend(side, float(seconds))

    def _spend(self, side: str, seconds: float) -> None:
        if side in self._seconds_left:
            self._seconds_left[side] -= seconds

    def _depth_for(self, position: Position) -> int:
        return WHOLE_GAME if empties(position) <= self._depth + _SOLVING_LEAD else self._depth

    def _go(self) -> None:
        position, started = self._game.position, time.monotonic()
        if not position.legal_moves():
            self.say("=== PA")
            return
        if self._follows_depth:
            self._player.level = None
            self._player.depth = self._depth_for(position)
        clock = Clock(None, self._seconds_left.get(position.turn))
        choice = self._player.think(position, clock=clock, progress=self._inbox.check)
        seconds = time.monotonic() - started
        self.say(f"nodestats {choice.nodes} {seconds:.3f}")
        self.say(f"=== {_name(choice.move)}/{choice.score:.2f}/{seconds:.3f}")

    def _hint(self, count: int) -> None:
        position, started = self._game.position, time.monotonic()
        early_depths = range(_DEPTH_BETWEEN_HINTS, self._depth, _DEPTH_BETWEEN_HINTS)
        for depth in [*early_depths, self._depth_for(position)]:
            self.say(f"status thinking to depth {min(depth, empties(position))}")
            analysis = analyse(
                position, depth=depth, threads=self._player.threads, progress=self._inbox.check
            )
            reached = "100%" if analysis.exact else analysis.depth
            for move in list(analysis)[:count]:
                line = "".join(map(_name, [move, *analysis.lines[move]]))
                self.say(f"search {line} {analysis[move]:.2f} 0 {reached}")
            self.say(f"nodestats {analysis.nodes} {time.monotonic() - started:.3f}")
            if analysis.exact:
                break
        self.say("status")

    def _analyze(self) -> None:
        """Score the game's positions, last first. Scores are for Black, as the GUI plots them."""
        for plies, position in reversed(list(enumerate(self._game.positions()))):
            player = EnginePlayer(depth=self._depth_for(position), threads=self._player.threads)
            score = player.think(position, progress=self._inbox.check).score
            lead = score if position.turn == "B" else 0 - score  # Never "-0.00".
            self.say(f"analysis {plies} {lead:.2f}")
            self._inbox.check()
        self.say("status")


def _name(move: Square | None) -> str:
    return square_name(move)[:2].upper()


def _count(word: str) -> int:
    if not re.fullmatch(r"0*[1-9][0-9]{0,8}", word):
        raise OthelloError(f"expected a whole number of at least 1, not {quoted(word)}")
    return int(word)


def _main_time(clock: str) -> float:
    """Return the main time of a GGF clock such as `15:00//02:00` in seconds, or 0 if absent."""
    start = _MAIN_TIME.match(clock)
    parts = reversed(start[0].split(":")) if start else []
    return sum(float(part) * 60.0**place for place, part in enumerate(parts))


class _Interrupted(Exception):
    """Stops a running search whose answer is no longer wanted."""


class _Inbox:
    """Reads ahead, so that a `ping` can interrupt a search. It yields `(first word, the rest)`."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._commands: queue.SimpleQueue[tuple[str, str] | None] = queue.SimpleQueue()
        # Only one thread changes each count, so no lock is needed.
        self._pings_read = self._pings_taken = 0
        self._ended_at: float | None = None
        threading.Thread(target=self._read, args=(lines,), daemon=True).start()

    def __iter__(self) -> Iterator[tuple[str, str]]:
        while command := self._commands.get():
            if command[0] == "ping":
                self._pings_taken += 1
            if self._ended_at is not None:
                self._ended_at = time.monotonic()
            yield command

    def check(self, _progress: object = None) -> None:
        """Raises `_Interrupted` if the present command should be dropped."""
        ended_at = self._ended_at
        is_abandoned = ended_at is not None and time.monotonic() > ended_at + _SECONDS_AFTER_END
        if is_abandoned or self._pings_read > self._pings_taken:
            raise _Interrupted

    def _read(self, lines: Iterable[str]) -> None:
        try:
            for line in lines:
                name, _, rest = " ".join(line.lstrip("\ufeff").split()).partition(" ")
                if name == "quit":
                    break
                if name == "ping":
                    self._pings_read += 1
                self._commands.put((name, rest))
        finally:
            self._ended_at = time.monotonic()
            self._commands.put(None)
