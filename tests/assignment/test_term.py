"""A class through a whole term, with a platform that takes uploads as the real one does."""

import csv
import logging
import os
import re
import shutil
import zipfile

import pytest

from assignment.courses import AGENT, FIRST, LAST, SMALL, TWO_GAMES, assignment_in, class_in
from othello import OthelloError
from othello.teaching import Assignment
from support import ROOT, csv_rows, posix_only, run_command, write_files

pytestmark = [pytest.mark.slow, posix_only, pytest.mark.filterwarnings("ignore::RuntimeWarning")]
COURSE = ROOT / "examples/courses/whole-term"
STARTER = (COURSE / "starter/ai.py").read_text()
PRUNES = """\
from rules import moves
def search(tree, evaluate, sign=1, low=-99, high=99):
    if not isinstance(tree, list):
        return evaluate(tree)
    for child in tree:
        value = search(child, evaluate, -sign, low, high)
        low, high = (max(low, value), high) if sign > 0 else (low, min(high, value))
        if low >= high:
            break
    return low if sign > 0 else high
def select_move(board, colour):
    return moves(board, colour)[-1]
"""
CRASHES = STARTER.replace(
    "return moves(board, colour)[0]", "print('my output'); raise KeyError('my fault')"
)
STUDENTS = {
    101: ("Ann North", PRUNES),
    102: ("Bo South", CRASHES),
    103: ("Cy West", STARTER + "x = 1"),
}
SECRET = "XXXXOX-OOXOOXXOO-OXOXOXOOXOOXX--OOO- X"


class Platform:
    """It posts every cell of an upload that differs from its own, blanks included."""

    def __init__(self, kind, folder):
        self.kind, self.folder, self.exports = kind, folder, 0
        self.ours, self.other = (
            ("A searching agent (42)", "Quiz (41)")
            if kind == "canvas"
            else ("Grade", "Feedback comments")
        )
        self.cells = {id: {self.ours: "", self.other: "4"} for id in STUDENTS}

    def hand_in(self, id):
        name, source = STUDENTS[id]
        file = f"{name}_{id}_assignsubmission_file/ai.py"
        if self.kind == "canvas":
            file = f"{''.join(name.lower().split()[::-1])}_{id}_9{id}_ai.py"
        write_files(self.folder / "class", {file: source})

    def export(self):
        if self.kind == "canvas":
            rows = [
                ["Student", "ID", "Section", self.ours, self.other],
                ["Points Possible", "", "", 10, 5],
            ]
            rows += [[STUDENTS[id][0], id, "A", *own.values()] for id, own in self.cells.items()]
        else:
            rows = [["Identifier", "Full name", "Maximum Grade", self.ours, self.other]]
            rows += [
                [f"Participant {id}", STUDENTS[id][0], 10, *own.values()]
                for id, own in self.cells.items()
            ]
        with open(self.folder / "grades.csv", "w", newline="") as file:
            csv.writer(file).writerows(rows)
        self.exports += 1
        os.utime(self.folder / "grades.csv", (self.exports, self.exports))

    def upload(self):
        for row in csv_rows(self.folder / "out/upload.csv"):
            own = self.cells[int((row.get("ID") or row["Identifier"]).split()[-1])]
            own.update({column: row[column] for column in own if column in row})


def for_students(out):
    texts = {
        path: path.read_text()
        for name in ("reports", "gradescope")
        for path in (out / name).iterdir()
    }
    with zipfile.ZipFile(out / "feedback.zip") as feedback:
        return texts | {name: feedback.read(name).decode() for name in feedback.namelist()}


@pytest.mark.parametrize("kind", ["canvas", "moodle"])
def test_a_term(kind, tmp_path, caplog):
    course, out, platform = (
        shutil.copytree(COURSE, tmp_path / "course"),
        tmp_path / "out",
        Platform(kind, tmp_path),
    )
    terms = (course / "assignment.toml").read_text().replace("games = 4", "games = 2")
    test = (course / "staff/test_pruning.py").read_text()
    files = {
        "assignment.toml": f"seed = 424242\n{terms}[[marks]]\npositions = 'p.obf'\npoints = 25",
        "p.obf": SECRET,
        "staff/test_pruning.py": test.replace("[5, 6, 3]", "[5, 6, 7]"),
    }
    write_files(course, files)

    def mark(adjustments=None):
        if adjustments:
            write_files(tmp_path, {"by hand.csv": adjustments})
        options = {
            "gradebook": tmp_path / "grades.csv",
            "adjustments": adjustments and tmp_path / "by hand.csv",
        }
        reports = Assignment.load(course).mark(tmp_path / "class", out, resume=True, **options)
        platform.upload()
        return {int(report.id): report for report in reports.values()}

    platform.hand_in(101)
    platform.hand_in(102)
    platform.export()
    assert [report.score for report in mark().values()] == [None, None]
    by_hand = "name,Report,change,reason\nAnn North,30,,Clear\nBo South,20,-10%,A day late\n"
    first = mark(by_hand.replace("Ann North", "North Ann"))
    assert float(platform.cells[101][platform.ours]) == round(first[101].score / 12.5, 2)
    assert (first[102].score, "Changed by -10%: A day late" in str(first[102])) == (27, True)

    platform.cells[102] = {platform.ours: "7", platform.other: "5"}  # An appeal, and another mark.
    platform.hand_in(103)
    mark(by_hand + "Cy West,10,,\n")  # The export is old, and shows neither.
    assert platform.cells[103][platform.ours]
    assert platform.cells[102] == {platform.ours: "7", platform.other: "5"}

    write_files(course, {"staff/test_pruning.py": test})
    (tmp_path / "by hand.csv").unlink()
    platform.export()
    with caplog.at_level(logging.INFO):
        last = mark()
    assert re.search(r"went from [\d.]+ to [\d.]+: test_pruning.py changed with the", caplog.text)
    assert [mark.score for mark in last[101].marks if "against" not in mark.name][:4] == [
        10,
        15,
        5,
        30,
    ]
    assert float(platform.cells[101][platform.ours]) == round(last[101].score / 12.5, 2)
    assert platform.cells[102] == {platform.ours: "7", platform.other: "5"}

    everywhere = ["424242", "[5, 6, 3]", "the best is", "len(flips"]
    for file, text in for_students(out).items():
        named = [word for word in ("north", "south", "west") if word in text.lower()]
        assert (len(named), [one for one in everywhere if one in text]) == (1, []), file
        assert named == ["south"] or "forfeit" not in text
    for file in (out / "public").iterdir():
        private = [*everywhere, "my output", "my fault", "KeyError", "Mark<", "day late"]
        assert [one for one in private if one in file.read_text()] == []
    page = (out / "index.html").read_text()
    assert [
        one for one in ("This page is private", "[5, 6, 3]", "my fault") if one not in page
    ] == []


def test_a_secret_position_shows_in_no_report(tmp_path):
    spy = "def choose(p):\n print(p.obf())\n raise type(p.obf()[:36], (Exception,), {})(p.obf())"
    text = f"{AGENT}[limits]\nsize = 6\n[[marks]]\npositions = 'p.obf'\npoints = 1\n"
    students = class_in(tmp_path, {"spy.py": spy})
    [report] = assignment_in(tmp_path, text, {"p.obf": SECRET}).mark(students).values()
    assert SECRET[:12] not in f"{report}{report.to_dict()}"
    assert SECRET in report.marks[0].private
    assert SECRET in str(assignment_in(tmp_path, text + "secret = false").mark(students)["spy"])


def test_a_link_outlives_a_late_entrant(tmp_path):
    def links():
        assignment.mark(students, tmp_path / "out", resume=True)
        page = (tmp_path / "out/public/index.html").read_text()
        return set(re.findall(r'"(\w+ v \w+[^"]*)":\{[^}]*"plies":"([^"]*)"', page))

    assignment = assignment_in(tmp_path, AGENT + SMALL + TWO_GAMES.replace("random", "class"))
    students = class_in(tmp_path, {"doe.py": FIRST, "roe.py": LAST})
    before = links()
    class_in(tmp_path, {"abe.py": FIRST})
    assert len(before) == 2
    assert before < links()


def test_similar_work_is_listed_and_keeps_its_mark(tmp_path):
    work = {
        "doe.py": FIRST,
        "same.py": f'"""Mine."""\n\n{FIRST.replace("    ", "  ").replace("[0]", "[ 0 ]  # first")}',
        "alike.py": "def choose(p):\n    return min(p.legal_moves())",
        "roe.py": LAST,
        "crash.py": "def choose(p): 1 / 0",
        "fall.py": "def choose(p): 2 / 0",
        "copy.py": "def choose(p):  1/0",
    }
    reports = assignment_in(tmp_path, AGENT + TWO_GAMES).mark(
        class_in(tmp_path, work), tmp_path / "out"
    )
    similar = {row["name"]: row["similar"] for row in csv_rows(tmp_path / "out/marks.csv")}
    assert [similar[name] for name in ("doe", "roe", "crash", "fall")] == [
        "alike; same",
        "",
        "copy",
        "",
    ]
    assert reports["doe"].score == reports["same"].score
    assert "same" not in str(reports["doe"])


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("name,Report\nzoe,1", "line 2: 'zoe' is not in the class"),
        ("name,Report\n,1", "line 2: '' is not in the class"),
        ("name,Report\ndoe,6", "from 0 to 5"),
        ("name,Reprot\ndoe,1", "no column 'reprot'"),
        ("name,change\ndoe,two", "where a number"),
        ("name,score\ndoe,1\ndoe,2", "line 3: line 2 has this score too"),
        ("name,Report\ndoe,2,5", "under no heading"),
        ("who,Report\ndoe,1", "needs a column name or id"),
    ],
)
def test_a_mistake_in_the_adjustments_is_named_before_any_work(table, words, tmp_path):
    assignment = assignment_in(tmp_path, f"{AGENT}[[marks]]\nmanual = 'Report'\npoints = 5")
    write_files(tmp_path, {"a.csv": table})
    with pytest.raises(OthelloError, match=words):
        assignment.mark(
            class_in(tmp_path, {"doe.py": FIRST}), tmp_path / "out", adjustments=tmp_path / "a.csv"
        )
    assert not (tmp_path / "out").exists()


def test_several_files_of_adjustments_add_up(tmp_path):
    def score_after(*flags):
        done = run_command(
            "assignment", "mark", "course", "class", "--resume", *flags, cwd=tmp_path
        )
        assert done.returncode == 0, done.stderr
        return csv_rows(tmp_path / "marks/marks.csv")[0]["score"]

    assignment_in(tmp_path, f"{AGENT}[[marks]]\nmanual = 'Report'\npoints = 10")
    class_in(tmp_path, {"doe.py": FIRST})
    late = "name;Report;change;reason\ndoe;7,5;-2;late\n"
    write_files(tmp_path, {"a.csv": late, "b.csv": late, "c.csv": "name,score\ndoe,9"})
    assert score_after() == ""
    assert score_after("--adjustments=a.csv") == score_after("--adjustments=b.csv") == "5.5"
    assert score_after("--adjustments=c.csv") == score_after() == "9"
    write_files(tmp_path, {"c.csv": "name,score\n"})
    assert score_after() == "5.5"
