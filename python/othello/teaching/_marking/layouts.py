"""Reads the names that each learning platform gives the files of a class's download."""

import math
import os
import re
import statistics
from collections import defaultdict
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from othello import OthelloError
from othello._base.decoding import decode
from othello._support.files import read_at_most
from othello._support.text import encodable
from othello.teaching._marking.recognise import has_usual_name
from othello.teaching._marking.submission import Submission, entries_of, head_of

_CANVAS_ANONYMOUS = re.compile(r"(late_)?anon_([a-z0-9]{5})_(?=\d+_.|(text|link)\.html$)", re.I)
_CANVAS_STUDENT = re.compile(r"(?=(_(late_)?(\d+)_)(\d+_.|(text|link)\.html$))", re.I)
# Canvas adds this to the name of a file that was uploaded before.
_CANVAS_COPY = re.compile(r"-(\d\d?|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(\.\w+)+$)", re.I)
_MOODLE = re.compile(r"(.+?)(?:_(\d*))?_assignsubmission_(?:file|onlinetext)_?(.*)")
_BLACKBOARD = re.compile(r"(.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)")
_BRIGHTSPACE = re.compile(r"(\d+)-\d+ - (.+?) - (.*?\d{4}.*?)(?: - (.+))?")
_BRIGHTSPACE_TIME = re.compile(r"(\w{3})\w*\.? (\d+), (\d{4}) (\d\d?)\D?(\d\d)\s?([AP]M)", re.I)
_SAKAI = re.compile(r"(?:(.+?), )?(.+?) ?\(([^()]+)\)")
_SAKAI_WORK = "Submission attachment(s)"
_TEAMS_VERSION = re.compile(r"Version (\d+)")
_TEAMS_WORK = "Submitted files"
_GRADESCOPE_NAMES = "submission_metadata.yml"
_LARGEST_METADATA_MIB = 64
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
# A smaller number is more likely part of a name, such as Team_1 or lab_3, than a user's id.
LEAST_LIKELY_ID = 100


class SentFile(NamedTuple):
    """Describes one entry of a download. `part` is its name in the work, or empty for a folder."""

    entry: Path
    name: str
    id: str = ""
    part: str = ""
    is_late: bool | None = None
    # This is Canvas's id of the file, or the time of the attempt as text that sorts.
    order: int | str = 0
    members: tuple[tuple[str, str], ...] = ()


def canvas(entries: list[Path]) -> list[SentFile]:
    readings = [found for entry in entries if (found := _canvas_readings(entry))]
    sure = [found[0] for found in readings if len(found) == 1]
    students = {(upload.name, upload.id) for upload in sure}
    file_ids = [math.log1p(int(upload.order)) for upload in sure if upload.order]
    usual = statistics.median(file_ids) if file_ids else None

    def doubt(upload: SentFile) -> tuple[float, ...]:
        """Rate how unlikely a reading is. Files uploaded at about one time have close ids."""
        is_stranger = (upload.name, upload.id) not in students
        if usual is None:
            return is_stranger, int(upload.id) < LEAST_LIKELY_ID, -int(upload.order)
        return is_stranger, abs(math.log1p(int(upload.order)) - usual)

    return [found[0] if len(found) == 1 else min(found, key=doubt) for found in readings]


def _canvas_readings(entry: Path) -> list[SentFile]:
    """List the ways to read a name. A number in a group's or a file's name may allow several."""
    if found := _CANVAS_ANONYMOUS.match(entry.name):
        starts = [(f"anon_{found[2]}", found[2], bool(found[1]), found.end())]
    else:
        starts = [
            (entry.name[: found.start()], found[3], bool(found[2]), found.end(1))
            for found in _CANVAS_STUDENT.finditer(entry.name, 1)
        ]
    readings = []
    for name, id, is_late, end in starts:
        number, _, part = entry.name[end:].partition("_")
        order, part = (int(number), part) if part else (0, number)
        readings.append(SentFile(entry, name, id, part, is_late, order))
    return readings[:1] if readings and readings[0].is_late else readings


def moodle(entries: list[Path]) -> list[SentFile]:
    """Read Moodle's names. The work of students who are in no group may have no number."""
    matches = ((entry, _MOODLE.fullmatch(entry.name)) for entry in entries)
    return [
        SentFile(entry, found[1], found[2] or "", found[3]) for entry, found in matches if found
    ]


def blackboard(entries: list[Path]) -> list[SentFile]:
    """Read Blackboard's names, where titles and users may contain "_". A receipt has no `part`."""
    matches = {entry: found for entry in entries if (found := _BLACKBOARD.fullmatch(entry.name))}
    shared = os.path.commonprefix([found[1] for found in matches.values()])  # noqa: RUF071
    users = {found[1]: found[1][shared.rfind("_") + 1 :] for found in matches.values()}
    for entry, found in matches.items():
        if not found[3] and (named := re.search(r"\((\S+)\)", _text_of(entry).partition("\n")[0])):
            users[found[1]] = named[1] if found[1].endswith(f"_{named[1]}") else users[found[1]]
    return [
        SentFile(entry, users[found[1]], users[found[1]], found[3] or "", order=found[2])
        for entry, found in matches.items()
    ]


def brightspace(entries: list[Path]) -> list[SentFile]:
    matches = ((entry, _BRIGHTSPACE.fullmatch(entry.name)) for entry in entries)
    return [
        SentFile(entry, found[2], found[1], found[4] or "", order=_brightspace_time(found[3]))
        for entry, found in matches
        if found
    ]


def _brightspace_time(text: str) -> str:
    """Return the time as text that sorts. One that is not in English is kept, after a "?"."""
    found = _BRIGHTSPACE_TIME.fullmatch(text)
    try:
        if found:
            hour = int(found[4]) % 12 + (12 if found[6].upper() == "PM" else 0)
            month = _MONTHS.index(found[1].lower()) + 1
            return datetime(int(found[3]), month, int(found[2]), hour, int(found[5])).isoformat()
    except ValueError:
        pass
    return f"?{text}"


def teams(entries: list[Path]) -> list[SentFile]:
    """Read Teams's folders, which are nested as student, assignment and version."""
    inner = [entries_of(one) for one in entries if one.name == _TEAMS_WORK and one.is_dir()]
    uploads = []
    for student in filter(Path.is_dir, inner[0] if inner else entries):
        tasks = list(filter(Path.is_dir, entries_of(student)))
        versions = [
            SentFile(folder, student.name, order=found[1].zfill(9))
            for task in tasks
            for folder in entries_of(task)
            if (found := _TEAMS_VERSION.fullmatch(folder.name))
        ]
        if len(tasks) > 1 and (inner or versions):
            raise OthelloError(
                f"{student.name} has both {tasks[0].name} and {tasks[1].name}; unpack the download,"
                " and keep only the folders of one assignment"
            )
        uploads += versions or ([SentFile(student, student.name)] if inner else [])
    return uploads


def sakai(entries: list[Path]) -> list[SentFile]:
    """Take Sakai's attachments, as the rest is the teacher's. Absentees have folders too."""
    matches = [(one, found) for one in entries if (found := _SAKAI.fullmatch(one.name))]
    if not any((entry / _SAKAI_WORK).is_dir() for entry, _ in matches):
        return []
    return [
        SentFile(entry / _SAKAI_WORK, f"{found[2]} {found[1] or ''}".strip(), found[3])
        for entry, found in matches
    ]


def gradescope(entries: list[Path]) -> list[SentFile]:
    """Read Gradescope's folders, with the metadata file that says who handed in each."""
    names = next((entry for entry in entries if entry.name == _GRADESCOPE_NAMES), None)
    if names is None:
        return []
    import yaml

    folders = [one for one in entries if one.name.startswith("submission_") and one != names]
    uploads = []
    try:
        # This loader makes only text, lists and dicts, whatever tags the file has.
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        listed = yaml.load(decode(read_at_most(names, _LARGEST_METADATA_MIB)), loader)
        for entry in folders:
            submitters = listed[entry.name][":submitters"]
            people = sorted((one[":name"], one.get(":sid") or "") for one in submitters)
            group = SentFile(entry, " and ".join(name for name, _ in people), members=tuple(people))
            uploads.append(group if people[1:] else SentFile(entry, *people[0]))
    except (yaml.YAMLError, LookupError, TypeError, AttributeError):
        raise OthelloError(f"{names.name} does not say who handed in each folder") from None
    return uploads


def plain(entries: list[Path]) -> list[SentFile]:
    return [
        SentFile(entry, entry.name)
        if os.path.isdir(entry)
        else SentFile(entry, entry.stem.removesuffix(".tar"), part=entry.name)
        for entry in entries
    ]


# Each reader takes the entries whose names fit it. The most distinctive layouts come first.
LAYOUTS: dict[str, Callable[[list[Path]], list[SentFile]]] = {
    "moodle": moodle,
    "blackboard": blackboard,
    "brightspace": brightspace,
    "gradescope": gradescope,
    "sakai": sakai,
    "teams": teams,
    "canvas": canvas,
    "plain": plain,
}
# Each of these is added by its platform, and is nobody's work.
EXTRAS = {
    "brightspace": "index.html",
    "gradescope": _GRADESCOPE_NAMES,
    "sakai": "grades.csv",
    "teams": "Working files",
}


def submissions_of(uploads: list[SentFile], layout: str) -> list[Submission]:
    by_student = defaultdict(list)
    for upload in filter(lambda one: os.path.lexists(one.entry), uploads):
        by_student[upload.name, upload.id].append(upload)
    submissions = []
    for (name, id), own in by_student.items():
        is_late = None if own[0].is_late is None else any(upload.is_late for upload in own)
        submission = Submission(encodable(name), encodable(id), is_late, layout=layout)
        submission.members = [(encodable(one), encodable(id)) for one, id in own[0].members]
        if layout == "canvas":
            own = _under_their_own_names(own, submission)
            submission.file_ids = {one.part: int(one.order) for one in own if one.order}
        elif layout == "gradescope" and own[1:]:
            raise OthelloError(
                f"{name} has both {own[0].entry.name} and {own[1].entry.name}; remove one"
            )
        elif layout in ("blackboard", "brightspace", "teams"):
            own = _latest_attempt(own, submission)
        for upload in own:
            # A student can have two folders: Moodle gives one to text that was typed online.
            part = upload.entry.name if upload.part in submission.parts else upload.part
            submission.parts[part] = upload.entry
        submissions.append(submission)
    return submissions


def _latest_attempt(uploads: list[SentFile], submission: Submission) -> list[SentFile]:
    """Keep the latest attempt that has work. An attempt may be only a comment and its receipt."""
    work = [upload for upload in uploads if upload.part or os.path.isdir(upload.entry)]
    times = {str(upload.order) for upload in work}
    if len(times) > 1 and (unread := [time for time in times if time.startswith("?")]):
        raise OthelloError(
            f"cannot tell which of {submission.name}'s attempts is the latest, since the date"
            f" {unread[0][1:]!r} is not understood; remove the earlier ones"
        )
    earlier = [upload for upload in work if upload.order != max(times)]
    submission.left_out += [f"{upload.entry.name} (an earlier attempt)" for upload in earlier]
    return [upload for upload in work if upload not in earlier]


def _under_their_own_names(uploads: list[SentFile], submission: Submission) -> list[SentFile]:
    """Undo Canvas's renaming of a second main.py to main-1.py, but keep part-1.py and part-2.py."""
    given = {upload.part for upload in uploads}
    alike = defaultdict(set)
    for part in given:
        alike[_CANVAS_COPY.sub("", part)].add(part)
    kept: dict[str, SentFile] = {}
    for upload in sorted(uploads, key=lambda upload: upload.order):
        bare = _CANVAS_COPY.sub("", upload.part)
        is_a_copy = bare in given or len(alike[bare]) == 1 or has_usual_name(Path(bare))
        if (
            bare != upload.part
            and is_a_copy
            and not any(_is_named_in(upload, other.entry) for other in uploads)
        ):
            upload = upload._replace(part=bare)
        if upload.part in kept:
            submission.left_out.append(f"{kept[upload.part].entry.name} (it was uploaded again)")
        kept[upload.part] = upload
    return list(kept.values())


def _is_named_in(upload: SentFile, file: Path) -> bool:
    name = re.escape(upload.part.partition(".")[0])
    return file != upload.entry and bool(re.search(rf"""["'/]{name}["'.]""", _text_of(file)))


def _text_of(file: Path) -> str:
    """Return the start of a file as ASCII, which is enough to search for a name."""
    return (head_of(file) or b"").decode("ascii", "replace")
