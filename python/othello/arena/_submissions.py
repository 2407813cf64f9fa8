"""A class's download as entrants."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from othello import OthelloError
from othello._support.files import PathLike
from othello._support.processes.child import is_shortage
from othello._support.submissions.archives import UnusableError
from othello._support.submissions.build import Builder, MissingToolError, shows_shortage
from othello._support.submissions.download import Submission, class_submissions
from othello.arena._entrants import Entrant, packed
from othello.arena._file_player import FilePlayer
from othello.arena._local_seat import Unplayable
from othello.arena._program import ProgramPlayer

_READS_INPUT = re.compile(r"^[^#\n]*(\bstdin\b|\binput\(|\bfileinput\b|\bopen\(0\b)", re.MULTILINE)


def class_entrants(
    path: PathLike, scratch: Path, builder: Builder, *, ignored: PathLike | None, workers: int
) -> dict[str, Entrant]:
    """Each student's agent, built in `scratch`."""
    submissions = class_submissions(path, scratch / "download", ignored=ignored)
    builder = replace(builder, cancelled=threading.Event())
    assert builder.cancelled
    pool = ThreadPoolExecutor(workers)
    try:
        building = {
            name: pool.submit(_entrant, one, builder, scratch / str(number))
            for number, (name, one) in enumerate(submissions.items())
        }
        entrants = {name: future.result() for name, future in building.items()}
    finally:
        builder.cancelled.set()
        pool.shutdown(cancel_futures=True)
    return entrants


def _entrant(submission: Submission, builder: Builder, folder: Path) -> Entrant:
    entrant = Entrant(None, "", submission.id, is_late=submission.is_late)
    try:
        entrant = replace(entrant, fingerprint=builder.fingerprint(submission))
        folder.mkdir()
        found = builder.recognise(submission, folder)
        entrant = replace(entrant, language=found.main.language.name)
        sources = [found.main, *found.others]
        if entrant.language == "python" and not any(
            _READS_INPUT.search(one.text) for one in sources
        ):
            player = FilePlayer(found.main.path)
            return replace(
                entrant, packed=packed(submission.name, player, may_search=builder.allows_othello)
            )
        built = builder.build(found, folder)
        program = ProgramPlayer(built.command, cwd=built.folder, environment=built.environment)
        return replace(entrant, packed=program)
    except UnusableError as error:
        if shows_shortage(str(error)):
            return replace(entrant, trouble=f"the machine ran short: {error}")
        return replace(entrant, packed=Unplayable(str(error)))
    except Exception as error:
        if not (isinstance(error, MissingToolError | OSError | OthelloError) or is_shortage(error)):
            raise
        return replace(entrant, trouble=str(error))
