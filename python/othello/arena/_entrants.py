"""Those who take part, from a dict of players or from a class, packed for their games."""

import contextlib
import functools
import hashlib
import inspect
import io
import linecache
import marshal
import os
import re
import shutil
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from types import CodeType
from typing import Any

from othello import OthelloError, othello
from othello._course.build import WORK, Builder, Built, MissingToolError, shows_shortage
from othello._course.given_files import files_in, names_given
from othello._course.gradebook import Student
from othello._course.imports import Imports
from othello._course.recognise import Recognised
from othello._course.submission import Submission, Work, files_text
from othello._course.unpacking import UnusableError
from othello._hosting.file_player import FilePlayer
from othello._hosting.programs import ProgramHost, ProgramPlayer
from othello._hosting.python_files import outline_of
from othello._hosting.resolve import resolve
from othello._support.files import is_shortage
from othello._support.processes.limits import Limits
from othello.arena._hosts import WORKER_SETTINGS, Packed, PickledPlayer, Submitted, Unbuilt
from othello.players import Clock

_SECONDS_FOR_A_TRIAL = 10
_CACHED_FUNCTION = type(functools.cache(len))


@dataclass(frozen=True)
class Entrant:
    """`fingerprint` changes with the player. With no `player`, `machine_error` says why."""

    student: Student
    player: Packed | None = None
    fingerprint: str = ""
    machine_error: str = ""
    files: str = ""


def entrants_of(players: Mapping[str, Any], argument: str) -> dict[str, Entrant]:
    if not isinstance(players, Mapping):
        raise TypeError(f"{argument} is a dict from names to players, not {type(players).__name__}")
    entrants = {}
    for name, given in players.items():
        if not isinstance(name, str):
            raise TypeError(f"a player's name is text, not {type(name).__name__}")
        player = resolve(given, f"player {name!r}")
        packed = player if isinstance(player, ProgramPlayer) else _pickled(name, player)
        entrants[name] = Entrant(Student(name), packed, _fingerprint(player))
    return entrants


def class_entrants(
    submissions: Mapping[str, Submission], scratch: Path, builder: Builder, size: int, workers: int
) -> dict[str, Entrant]:
    """Each student's agent, built in `scratch`, for boards of that `size`."""
    with builder.threads(workers) as pool:
        building = {
            name: pool.submit(_built, one, builder, scratch / str(number), size)
            for number, (name, one) in enumerate(submissions.items())
        }
        return {name: future.result() for name, future in building.items()}


def _built(submission: Submission, builder: Builder, scratch: Path, size: int) -> Entrant:
    student, fingerprint = Student(submission.name, submission.id, "", submission.is_late), ""
    player: Packed
    work = Work(scratch)
    try:
        fingerprint = builder.fingerprint(submission)
        scratch.mkdir(parents=True)
        work = builder.copy(submission, scratch)
        found = builder.find_program(work)
        student = student._replace(language=found.main.language.name)
        player = _agent_in(found, builder, scratch, size)
    except UnusableError as error:
        if shows_shortage(error.details):
            return Entrant(student, machine_error=f"the machine ran short: {error}")
        player = Unbuilt(error.summary, error.details or None)
    except Exception as error:
        if not (isinstance(error, MissingToolError | OSError | OthelloError) or is_shortage(error)):
            raise
        return Entrant(student, machine_error=str(error))
    return Entrant(student, player, fingerprint, files=files_text(work.marked, work.left_out))


def _agent_in(found: Recognised, builder: Builder, scratch: Path, size: int) -> Packed:
    course = builder.course
    if adapter := course.adapter:
        (scratch / "adapter").mkdir()
        file = FilePlayer(shutil.copy(adapter.path, scratch / "adapter"), adapter.name)
        return _submitted(file, found, builder, scratch, builder.build(found, scratch))
    if found.main.language.name != "python" or course.run is not None:
        return _program(builder.build(found, scratch))
    outline = outline_of(found.main.text)
    if course.entry_name or not outline.reads_input:
        return submitted_function(found, course.entry_name, builder, scratch)
    # Its `input()` may be only for trying the function by hand.
    function = _submitted(FilePlayer(found.main.path), found, builder, scratch)
    program = _program(builder.build(found, scratch))
    return function if outline.has_player and not _answers(program, size, builder) else program


def submitted_function(
    found: Recognised, name: str | None, builder: Builder, scratch: Path
) -> PickledPlayer:
    function = _submitted(FilePlayer(found.main.path, name), found, builder, scratch)
    if builder.course.build:
        builder.build(found, scratch)
    return function


def _submitted(
    file: FilePlayer, found: Recognised, builder: Builder, scratch: Path, built: Built | None = None
) -> PickledPlayer:
    course = builder.course
    # Its process runs our own code too, so even "none" cannot hide the whole package from it.
    in_sight: Imports = "all" if course.imports == "all" else "rules"
    wrapper = builder.wrapper(scratch, found.folder, in_sight, WORKER_SETTINGS)
    shares_othello = any(name.stem == "othello" for name in names_given(course))
    provided = frozenset(str(found.folder / name) for name in files_in(course.provided))
    place = Submitted(
        scratch / WORK, found.folder, course.imports, wrapper, built, shares_othello, provided
    )
    return replace(_pickled(file.path.name, file), submitted=place)


def _program(built: Built) -> ProgramPlayer:
    command = [*built.wrapper, *built.command]
    return ProgramPlayer(command, cwd=built.folder, environment=built.environment)


def _answers(program: ProgramPlayer, size: int, builder: Builder) -> bool:
    """Whether it plays two moves by the protocol. One could be a test that it prints."""
    game, clock = othello(size=size), Clock(_SECONDS_FOR_A_TRIAL, None)
    limits = Limits(memory=builder.memory_limit)
    with contextlib.closing(ProgramHost(program, limits, builder.cancelled)) as host:
        for _ in range(2):
            game.play(game.legal_moves()[0])
            if host.ask(game, clock).fault:
                return False
    return True


def _fingerprint(player: Any) -> str:
    """Of how it prints and of its own source, but not what that imports. Journals store it."""
    digest = hashlib.sha256(re.sub(r" at 0x\w+", "", ascii(player)).encode())
    files: list[Any] = []
    if isinstance(player, FilePlayer):
        files = [player.path]
    elif isinstance(player, ProgramPlayer):
        files = player.command
    for file in filter(os.path.isfile, files):
        digest.update(Path(file).read_bytes())
    if not type(player).__module__.startswith("othello."):
        # Code from a prompt, or from a file that has since changed, makes it fail in many ways.
        with contextlib.suppress(Exception):
            is_code = inspect.isroutine(player) or inspect.isclass(player)
            digest.update(ascii(inspect.getsource(player if is_code else type(player))).encode())
    return digest.hexdigest()


def _pickled(name: str, player: object) -> PickledPlayer:
    """By value, with the caches of `functools` emptied."""
    import cloudpickle

    class Pickler(cloudpickle.CloudPickler):  # type: ignore[misc]
        def reducer_override(self, thing: Any) -> Any:
            return _reduced(thing) or super().reducer_override(thing)

    file = io.BytesIO()
    try:
        Pickler(file).dump(player)
    except Exception as error:
        raise OthelloError(
            f"player {name!r} cannot be sent to its own process: {error}."
            " Make such objects inside the player instead"
        ) from error
    paths = [os.path.abspath(path) for path in sys.path]
    return PickledPlayer(file.getvalue(), paths, sys.getrecursionlimit())


def _reduced(thing: Any) -> tuple[Any, ...] | None:
    """How to pickle what cloudpickle does not pickle well."""
    # Left alone, this goes by name, and a notebook's names are unknown in the other process.
    if type(thing) is _CACHED_FUNCTION and not _is_importable(thing):
        return _cached, (thing.__wrapped__, thing.cache_parameters())
    # Before Python 3.12 this holds a lock.
    if type(thing) is functools.cached_property:
        return functools.cached_property, (thing.func,), {"attrname": thing.attrname}
    # cloudpickle would drop the file's name, and with it the source lines of a traceback.
    if type(thing) is CodeType:
        file = thing.co_filename
        cell = None if os.path.isfile(file) else linecache.cache.get(file)
        # An entry of one item is a loader that has not read its source yet.
        return _code, (marshal.dumps(thing), cell if cell and len(cell) > 1 else None)
    return None


def _cached(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)


def _code(marshalled: bytes, cell: Any) -> CodeType:
    code: CodeType = marshal.loads(marshalled)
    if cell:
        linecache.cache[code.co_filename] = cell
    return code


def _is_importable(function: Any) -> bool:
    module = None if function.__module__ == "__main__" else sys.modules.get(function.__module__)
    return getattr(module, getattr(function, "__qualname__", ""), None) is function
