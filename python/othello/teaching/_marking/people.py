"""Settles whose each submission is, allowing for groups, drafts, and work added by hand."""

import re
from collections import defaultdict
from dataclasses import replace

from othello import OthelloError
from othello._support.notices import notify
from othello.teaching._marking.gradebook import Gradebook
from othello.teaching._marking.names import could_mean, is_name_of, mentions, squashed, with_id
from othello.teaching._marking.roster import Student
from othello.teaching._marking.submission import Submission


def one_for_each_owner(
    submissions: list[Submission], earlier: list[Student], exported: Gradebook | None
) -> list[Submission]:
    """Return one submission for each student or group that is to be marked."""
    moodle = [one for one in submissions if one.layout == "moodle"]
    others = [one for one in submissions if one.layout != "moodle"]
    if exported and exported.platform == "moodle":
        moodle = _as_the_worksheet_says(moodle, exported)
    works = _with_work_by_hand([*_grouped(moodle, earlier, exported), *others], earlier, exported)
    if not works:
        raise OthelloError("the download has only drafts")
    return sorted(works, key=lambda one: (one.name, one.id))


def _as_the_worksheet_says(submissions: list[Submission], exported: Gradebook) -> list[Submission]:
    """Use Moodle's worksheet to drop drafts and flag late work, which the download cannot show."""
    kept = []
    for one in submissions:
        rows = exported.rows_of(one.name, one.id)
        if rows and all(row.is_draft for row in rows):
            notify(f"{one.name} is a draft, so it gets no mark")
        else:
            kept.append(replace(one, is_late=any(row.is_late for row in rows)) if rows else one)
    return kept


def _grouped(
    submissions: list[Submission], earlier: list[Student], exported: Gradebook | None
) -> list[Submission]:
    """Merge the copies of a group's work, which Moodle may give each member as GROUP-MEMBER."""
    groups: dict[str, list[Submission]] = defaultdict(list)
    known = {id: one.name for one in earlier for _, id in one.members}
    known |= {row.id: row.group for row in exported.students if row.group} if exported else {}
    names = {row.id: squashed(row.name) for row in exported.students} if exported else {}
    for one in submissions:
        is_own_name = names.get(one.id) == squashed(one.name)
        groups["" if is_own_name else _group_of(one, submissions, known)].append(one)
    works = groups.pop("", [])
    for group, members in groups.items():
        if len({one.fingerprint() for one in members}) > 1:
            raise OthelloError(f"the members of {group} have different work; keep one's folder")
        people = [(one.name[len(group) + 1 :], one.id) for one in members]
        works.append(replace(members[0], name=group, id="", members=people))
    return works


def _group_of(submission: Submission, everyone: list[Submission], known: dict[str, str]) -> str:
    """Name the group, if any. With no worksheet, only equal work tells it from hyphenated names."""
    starts = [submission.name[: dash.start()] for dash in re.finditer("-", submission.name)]
    if submission.id in known:
        return next((one for one in starts if squashed(one) == squashed(known[submission.id])), "")
    for start in reversed(starts):
        members = [one for one in everyone if one.name.startswith(f"{start}-")]
        if len(members) > 1 and len({one.fingerprint() for one in members}) == 1:
            return start
    return ""


def _with_work_by_hand(
    submissions: list[Submission], earlier: list[Student], exported: Gradebook | None
) -> list[Submission]:
    """Give work that was added by hand to the known student whose name or id it has."""
    works = {(one.name, one.id): one for one in submissions if one.layout != "plain"}
    known = {
        (one.name, one.id): Submission(one.name, one.id, one.late, members=one.members)
        for one in earlier
        if one.id or one.members
    }
    known |= works
    if exported:  # The gradebook also lists students who handed nothing in on the platform.
        people = [who for key, one in known.items() for who in one.members or [key]]
        taken = {row for who in people for row in exported.rows_of(*who)}
        others = [row for row in exported.students if row not in taken]
        known |= {(row.name, row.id): Submission(row.name, row.id) for row in others}
    for work in (one for one in submissions if one.layout == "plain"):
        owner = _owner_of(work.name, list(known.values()))
        if owner is None:
            works[work.name, work.id] = work
            continue
        who = owner.name, owner.id
        if who in works and works[who].alias:
            raise OthelloError(f"{works[who].alias} and {work.name} are both {owner.name}'s")
        notify(f"{work.name} is taken as the work of {owner.name}")
        replaced = owner.fingerprint() if owner.parts else ""
        works[who] = replace(
            owner, parts=work.parts, left_out=[], alias=work.name, replaced=replaced
        )
    for student in earlier:
        _refuse_to_go_back(student, works.get((student.name, student.id)))
    return list(works.values())


def _refuse_to_go_back(student: Student, work: Submission | None) -> None:
    """Raise if a new download would bring back work that the teacher replaced by hand."""
    if student.replaced and work and not work.alias and work.fingerprint() == student.replaced:
        raise OthelloError(
            f"you replaced the work of {student.name} by hand, and this download has the old work"
            f" again; add whichever is to be marked, under the name {student.id or student.name}"
        )


def _owner_of(name: str, known: list[Submission]) -> Submission | None:
    def people(one: Submission) -> list[tuple[str, str]]:
        return [(one.name, one.id), *one.members]

    sure = [one for one in known if any(is_name_of(name, *who) for who in people(one))]
    if len(sure) == 1:
        return sure[0]
    likely = sure or [
        one
        for one in known
        if any(could_mean(name, who) or mentions(name, who, id) for who, id in people(one))
    ]
    if likely:
        owners = " or ".join(with_id(one.name, one.id) for one in likely)
        raise OthelloError(
            f"{name} could be the work of {owners}; name it by the student's id, or by their whole"
            " name if it is someone else's"
        )
    return None
