"""The program in a Python player's process. It is started afresh for each job.

A request is a line of standard input that calls a method of `Runner`, or else `stop`. Each reply is
a line of standard output that holds a literal, so nothing that a player writes is ever run.
"""

from __future__ import annotations

# The public modules around these three would take as long to load as Python takes to start.
import _signal  # type: ignore[import-not-found]
import _thread
import os
import sys
from _queue import SimpleQueue

from . import TimeIsUp
from .players import Caller, instance_of, load_file
from .seeding import seed_this_process
from .values import as_literal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

_LEAST_RECURSION_LIMIT = 1000
# Python loads these as it starts, so even a script's own modules cannot shadow them.
_ALWAYS_OURS = {*sys.builtin_module_names, "abc", "codecs", "encodings", "io", "os", "site", "stat"}


class Runner:
    def __init__(self, replies: IO[bytes]) -> None:
        self._replies, self._is_working = replies, False
        # The names that a request may use.
        self._names: dict[str, Any] = {"runner": self}
        self._package: Any = None
        self._player: Any = None
        self._caller: Any = None
        self._clock: Any = None
        self._adapter: str | None = None
        self._provided: list[str] = []

    def set_up(self, seed: int, package_home: str | None, paths: list[str], depth: int) -> None:
        """Load the rules from `package_home`, if the player is to be given positions."""
        seed_this_process(seed)
        sys.setrecursionlimit(depth)
        if package_home:
            sys.path.insert(0, package_home)
            import othello

            self._package, self._names["Position"] = othello, othello.Position
            del sys.path[0]
        sys.path[:0] = paths

    def load_pickled(self, pickled: bytes) -> None:
        import pickle

        self._take(pickle.loads(pickled))

    def load_work(
        self,
        path: str,
        source: bytes | None = None,
        name: str | None = None,
        *,
        hides_package: bool = False,
        provided: list[str] | None = None,
        command: list[str] | None = None,
    ) -> None:
        """Load a file as Python loads a script. Only an adapter is given the work's `command`."""
        is_adapter, self._provided = command is not None, provided or []
        self._adapter = path if is_adapter else None
        if source is None:
            with open(path, "rb") as file:
                source = file.read()
        folder = os.getcwd() if is_adapter else os.path.dirname(path)
        stem = os.path.splitext(os.path.basename(path))[0]
        self._put_first(folder, hides_package, own_file=None if is_adapter else stem)
        is_taken = is_adapter or stem in sys.modules or stem in sys.stdlib_module_names
        sys.argv = [path]
        found = load_file(path, source, name, f"othello_player_{stem}" if is_taken else stem)
        if command:
            from .signatures import takes_command

            found = found(command=command) if takes_command(found) else found
        self._take(found)

    def _take(self, player: Any) -> None:
        self._player = instance_of(player)
        if self._package:
            self._caller = Caller(self._player)
            if "clock" in self._caller.extras:
                self._load_types()

    def _put_first(self, folder: str, hides_package: bool, own_file: str | None) -> None:
        """Let the modules in `folder` shadow all others, even those that are already loaded."""
        entries = os.listdir(folder) if os.path.isdir(folder) else []
        own = {
            entry.removesuffix(".py")
            for entry in entries
            if entry.endswith(".py") or os.path.isfile(os.path.join(folder, entry, "__init__.py"))
        } - {own_file}
        hidden = own & {*sys.stdlib_module_names, "othello"}
        hidden |= {"othello"} if hides_package else set()
        if hidden:
            self._load_the_rest()
        for module in list(sys.modules):
            is_needed = module.startswith("othello._base")  # The extension goes on using these.
            if module.partition(".")[0] in hidden - _ALWAYS_OURS and not is_needed:
                del sys.modules[module]
        sys.path.insert(0, folder)

    def _load_the_rest(self) -> None:
        """Import now what usually loads on first use, before a student's module shadows it."""
        from . import exercises, faults, signatures  # noqa: F401

        if self._package:
            self._load_types()

    def _load_types(self) -> None:
        if self._clock is None:
            from othello._base.types import Clock

            self._clock = Clock

    def move(self, transcript: str, clock: tuple[Any, Any]) -> object:
        """Return the player's move. A generator's moves are sent as they come."""
        game = self._package.othello.from_transcript(transcript)
        if game.must_pass:
            game.pass_turn()
        answer = self._caller(game, self._clock and self._clock(*clock))
        best = None
        if not hasattr(answer, "gi_frame"):
            return as_literal(answer)
        for move in map(as_literal, answer):
            if move not in (None, best):
                self.send("best", best := move)
        return best

    def call(self, *arguments: object) -> object:
        """Call the function for an exercise. `...` stands for the evaluation."""
        from .exercises import call_counting, evaluate

        given = [evaluate if one is ... else one for one in arguments]
        value, callbacks = call_counting(self._player, given)
        return as_literal(value), callbacks

    def takes(self, count: int) -> bool:
        from .signatures import takes

        return takes(self._player, range(count))

    def obey(self, request: bytes) -> None:
        try:
            self._is_working = True
            try:
                value = eval(compile(request, __file__, "eval"), self._names)
            finally:
                self._is_working = False
            self.send("done", value)
        except BaseException as error:
            sys.setrecursionlimit(max(sys.getrecursionlimit(), _LEAST_RECURSION_LIMIT))
            from .faults import FAULT_TEXTS, blamed, fault_of

            fault = blamed(fault_of(error), self._adapter, self._provided)
            self.send("fault", [getattr(fault, name) for name in ("kind", *FAULT_TEXTS)])

    def send(self, kind: str, value: object) -> None:
        try:  # noqa: SIM105
            sys.stdout.flush()  # A player may have put a buffer there, or anything else.
        except Exception:
            pass
        self._replies.write(ascii((kind, value)).encode() + b"\n")
        self._replies.flush()

    def stop_working(self, _number: int, _frame: object) -> None:
        if self._is_working:
            raise TimeIsUp


def main() -> None:
    # The pipes move to new descriptors, out of the way of `print` and `input`.
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    runner = Runner(replies)
    _signal.signal(_signal.SIGINT, runner.stop_working)
    waiting: SimpleQueue[bytes] = SimpleQueue()
    _thread.start_new_thread(_listen, (requests, waiting, _thread.get_ident()))
    while True:
        runner.obey(waiting.get())


def _listen(requests: IO[bytes], waiting: SimpleQueue[bytes], main_thread: int) -> None:
    """Queue requests, interrupt the player at `stop`, and end the process when the input ends."""
    try:
        for request in requests:
            if request != b"stop\n":
                waiting.put(request)
            elif sys.platform == "win32":
                _signal.raise_signal(_signal.SIGINT)
            else:  # This also wakes a player that is asleep.
                _signal.pthread_kill(main_thread, _signal.SIGINT)
    finally:
        os._exit(1)
