"""Refuses a download that fits no platform and may not have one entry for each student."""

import re
from collections import defaultdict
from pathlib import Path

from othello import OthelloError
from othello._support.files import PathLike
from othello.teaching._marking.submission import Submission

_DOCUMENT = re.compile(r"\.(csv|tsv|xlsx?|ods|ya?ml|json|xml|html?|txt|md|pdf|docx?|png|jpe?g)")
# A platform, a browser or a student may add this to the name of another copy.
_COPY = re.compile(
    r"(?<![a-z])(attempt|version|try|resubmission|v)[ _.-]*\d+$| ?\(\d+\)$|\d{4}-\d\d-\d\d.*",
    re.IGNORECASE,
)
_TEACHERS = re.compile(r"(feedback|returned)\b.*", re.IGNORECASE)


def refuse_unknown_layout(
    download: PathLike, plain: list[Submission], has_platform: bool, inner_class: str
) -> None:
    """Raise if a `plain` entry may not be one student. `inner_class` may hold the real class."""
    for cause, mend in [*map(_lack_of_work, plain), *map(_rival_folders, plain), _rivals(plain)]:
        if not cause:
            continue
        advice = f"Move {mend} out of the download"
        if inner_class:
            advice = f"If the class is in {inner_class}, give that folder. Or move {mend} out"
        if not has_platform:
            advice += ", or add --layout plain to mark everything as it is"
        unpack = (
            "" if Path(download).is_dir() else " To change a zip, unpack it and give the folder."
        )
        raise OthelloError(f"in {download}, {cause}. {advice}.{unpack}")


def _work_in(submission: Submission) -> list[Path]:
    return [name for name, _ in submission.files() if not _DOCUMENT.fullmatch(name.suffix.lower())]


def _lack_of_work(submission: Submission) -> tuple[str, str]:
    if _work_in(submission):
        return "", ""
    entry = next(iter(submission.parts.values())).name
    return f"{entry} holds no work, so it may be no student", "it"


def _rival_folders(submission: Submission) -> tuple[str, str]:
    folders = sorted({folder for name in _work_in(submission) for folder in name.parents})
    copies = defaultdict(list)
    for folder in folders:
        if _TEACHERS.fullmatch(folder.name):
            return f"{submission.name}/{folder.as_posix()} may be the teacher's work", "it"
        if _COPY.search(folder.name):
            copies[folder.parent].append(folder.as_posix())
    for one, other, *_ in (names for names in copies.values() if len(names) > 1):
        return f"{submission.name} has both {one} and {other}", "the older copies"
    return "", ""


def _rivals(submissions: list[Submission]) -> tuple[str, str]:
    names: dict[str, str] = {}
    for name in (submission.name for submission in submissions):
        owner = _COPY.sub("", name).strip(" _-.")
        if owner and names.setdefault(owner, name) != name:
            return f"{names[owner]} and {name} may be one student's work", "the older copy"
    return "", ""
