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
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from types import CodeType
from typing import Any

from othello import OthelloError
from othello._course.build import Builder, MissingToolError, shows_shortage
from othello._course.gradebook import Student
from othello._course.recognise import recognise
from othello._course.submission import Submission, Work, files_text
from othello._course.unpacking import UnusableError
from othello._hosting.file_player import FilePlayer
from othello._hosting.programs import ProgramPlayer
from othello._hosting.resolve import resolve
from othello._support.files import is_shortage
from othello.arena._hosts import Packed, PickledPlayer, Unbuilt

_READS_INPUT = re.compile(r"^[^#\n]*(\bstdin\b|\binput\(|\bfileinput\b|\bopen\(0\b)", re.MULTILINE)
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
    submissions: Mapping[str, Submission], scratch: Path, builder: Builder, workers: int
) -> dict[str, Entrant]:
    """Each student's agent, built in `scratch`."""
    with builder.threads(workers) as pool:
        building = {
            name: pool.submit(_built, one, builder, scratch / str(number))
            for number, (name, one) in enumerate(submissions.items())
        }
        return {name: future.result() for name, future in building.items()}


def _built(submission: Submission, builder: Builder, folder: Path) -> Entrant:
    student, fingerprint = Student(submission.name, submission.id, "", submission.is_late), ""
    player: Packed
    work = Work(folder / "work")
    try:
        fingerprint = builder.fingerprint(submission)
        folder.mkdir()
        work = submission.copy_to(work.folder)
        found = recognise(work, builder.languages)
        student = student._replace(language=found.main.language.name)
        reads_input = any(_READS_INPUT.search(one.text) for one in [found.main, *found.others])
        if student.language == "python" and not reads_input:
            player = _pickled(submission.name, FilePlayer(found.main.path))
            player = replace(player, is_submitted=True, may_search=builder.allows_othello)
        else:
            built = builder.build(found, folder)
            player = ProgramPlayer(built.command, cwd=built.folder, environment=built.environment)
    except UnusableError as error:
        if shows_shortage(error.details):
            return Entrant(student, machine_error=f"the machine ran short: {error}")
        player = Unbuilt(error.summary, error.details or None)
    except Exception as error:
        if not (isinstance(error, MissingToolError | OSError | OthelloError) or is_shortage(error)):
            raise
        return Entrant(student, machine_error=str(error))
    return Entrant(student, player, fingerprint, files=files_text(work.marked, work.left_out))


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
