"""Each kind of mark, and the folder of results."""

import json
import random

import pytest

from assignment.courses import (
    AGENT,
    CRASHES,
    FIRST,
    LAST,
    PERFECT,
    SMALL,
    TWO_GAMES,
    assignment_in,
    class_in,
    scores_of,
)
from othello import Position, records
from othello._support.toml import read_toml
from othello.search import analyse
from othello.teaching import Assignment, grade_class
from othello.teaching._marking.positions import SetPositions
from support import csv_rows, random_game, run_command, write_files
from teaching.mistakes import RIGHT

pytestmark = pytest.mark.slow
ANY_IMPORT = '[submission]\nimports = "all"\n'
FROM_THE_START = SMALL + "opening_plies = 0\n"
COUNT_DISCS = """\
def count_discs(board):
    return [sum(row.count(colour) for row in board) for colour in "BW"]
"""
ALPHA_BETA = """\
def alpha_beta(position, depth, evaluate, alpha=-1e9, beta=1e9):
    if depth == 0 or position.is_over:
        return evaluate(position), None
    best = -1e9, None
    for move, child in position.children():
        value = -alpha_beta(child, depth - 1, evaluate, -beta, -max(alpha, best[0]))[0]
        best = (value, move) if value > best[0] else best
        if best[0] >= beta:
            break
    return best
"""


def endings(count, empties):
    games = (random_game(random.Random(seed), empties=empties) for seed in range(100))
    return [game.position for game in games if len(game.legal_moves()) > 2][:count]


def journal_of(folder):
    return (folder / "progress.jsonl").read_text()


def test_points_for_wins_and_for_a_share(tmp_path):
    """White wins on the smallest board, so a perfect player wins two of four against itself."""
    marks = "".join(
        f"[[marks]]\nagainst = 'best.py'\ngames = {games}\n{wins}\npoints = 8\n"
        for games, wins in [(4, "wins = 2"), (4, "wins = 3"), (2, "")]
    )
    text = AGENT + ANY_IMPORT + FROM_THE_START + marks
    assignment = assignment_in(tmp_path, text, {"best.py": PERFECT})
    students = class_in(tmp_path, {"doe.py": PERFECT, "roe.py": CRASHES})
    reports = assignment.mark(students, tmp_path / "out")
    assert [mark.score for mark in reports["doe"].marks] == [8, 0, 4]
    assert (bool(reports["doe"]), bool(reports["roe"])) == (True, False)
    assert "raised ZeroDivisionError: division by zero (roe.py, line 2" in str(reports["roe"])
    rows = csv_rows(tmp_path / "out/marks.csv")
    assert [(row["name"], row["score"]) for row in rows] == [("doe", "12"), ("roe", "0")]
    assert rows[0]["against best.py (3)"] == "4"
    assert len(list(records.read(tmp_path / "out/games.pgn"))) == 8


def test_try_gives_the_marks_of_the_class_whatever_the_name(tmp_path):
    assignment = assignment_in(tmp_path, AGENT + SMALL + TWO_GAMES.replace("2", "7"))
    agent = "import queue, random\nqueue.Queue\nchoose = lambda at: random.choice(at.legal_moves())"
    students = class_in(tmp_path, {"abe.py": agent, "zoe.py": agent})
    reports = assignment.mark(students)
    alone = assignment.mark_one(write_files(tmp_path, {"queue.py": agent}) / "queue.py")
    listed = {one.games.partition("Games:")[2] for one in [alone, *reports.values()]}
    assert (len(listed), alone.marks) == (1, reports["zoe"].marks)
    assert listed.pop().count("against random") == 7


def test_set_positions(tmp_path):
    positions = endings(6, empties=9)
    text = AGENT + ANY_IMPORT + "[[marks]]\npositions = 'endings.obf'\nsecret = false\npoints = 12"
    files = {"endings.obf": "\n".join(position.obf() for position in positions)}
    students = class_in(tmp_path, {"best.py": PERFECT, "first.py": FIRST, "none.py": CRASHES})
    reports = assignment_in(tmp_path, text, files).mark(students)
    analyses = [analyse(position) for position in positions]
    right = sum(one[one.position.legal_moves()[0]] == one.score for one in analyses)
    assert 0 < right < 6
    assert scores_of(reports) == {"best": 12, "first": 2 * right, "none": 0}
    assert "but the best is" in str(reports["first"])
    assert str(reports["none"]).count("Traceback") == 1


def test_the_best_moves_for_the_fewest_discs(tmp_path):
    def lead(position):
        if position.is_over:
            black, white = position.counts
            return white - black if position.turn == "B" else black - white
        return max(-lead(child) for _, child in position.children())

    positions = endings(8, empties=6)
    write_files(tmp_path, {"a.obf": "\n".join(position.obf() for position in positions)})
    assert SetPositions.read(tmp_path / "a.obf", Position(goal="fewest")).best == [
        {move for move, child in one.children() if -lead(child) == lead(one)} for one in positions
    ]


def test_listed_scores_count_only_where_a_position_is_not_solved(tmp_path):
    ending = Position(size=4).after("b1")
    write_files(tmp_path, {"a.obf": f"{Position().obf()} f5:+2; d3:+2; c4:-4;"})
    assert SetPositions.read(tmp_path / "a.obf", Position()).best == [{(5, 6), (3, 4)}]
    write_files(tmp_path, {"a.obf": f"{ending.obf()} c1:+64;"})
    with pytest.warns(RuntimeWarning, match="a move that is not best"):
        assert SetPositions.read(tmp_path / "a.obf", Position(size=4)).best == [{(1, 1)}]


def test_fewer_discs_win(tmp_path):
    text = "goal = 'fewest'\n" + AGENT + SMALL + TWO_GAMES.replace("2", "10")
    report = assignment_in(tmp_path, text).mark(
        class_in(tmp_path, {"doe.py": FIRST}), tmp_path / "o"
    )
    share = 0
    for record in records.read(tmp_path / "o/games.pgn"):
        own, other = record.position.counts[:: 1 if record.black == "doe" else -1]
        share += 1 if own < other else 0.5 * (own == other)
    assert report["doe"].score == share != 5


@pytest.mark.parametrize("goal", ["most", "fewest"])
def test_a_level_is_a_baseline_on_a_larger_board(goal, tmp_path):
    text = f"goal = '{goal}'\n{AGENT}[limits]\nsize = 10\n"
    text += "[[marks]]\nagainst = 4\ngames = 4\npoints = 4"
    students = class_in(tmp_path, {"doe.py": FIRST})
    assert assignment_in(tmp_path, text).mark(students, tmp_path / "o")["doe"].score <= 1
    played = list(records.read(tmp_path / "o/games.pgn"))
    assert [(one.start.size, one.start.goal, one.position.is_over) for one in played] == [
        (10, goal, True)
    ] * 4


def test_rank(tmp_path):
    text = AGENT + ANY_IMPORT + FROM_THE_START + "[[marks]]\nrank = true\npoints = 12"
    files = {"a.py": PERFECT, "b.py": PERFECT, "d.py": CRASHES, "e.rtf": "sorry"}
    files["c.py"] = FIRST.replace("[0]", "[0 if position.turn == 'B' else 99]")
    assignment = assignment_in(tmp_path, text)
    reports = assignment.mark(class_in(tmp_path, files))
    assert scores_of(reports) == {"a": 10.5, "b": 10.5, "c": 6, "d": 0, "e": 0}
    assert reports["a"].marks[0].summary == "place 1 of 5, level with 1"
    with pytest.warns(RuntimeWarning, match="rank, for 12 points, is left out"):
        report = assignment.mark_one(tmp_path / "class/d.py")
    assert (report.max_score, report.marks[0].mistake) == (0, "It raised ZeroDivisionError")


def test_functions_each_in_a_process_under_the_limits(tmp_path):
    text = """
        task = "functions"
        [limits]
        time_limit = 1
        memory_limit = 200
        [[marks]]
        check = "count_discs"
        points = 3
        [[marks]]
        check = "alpha_beta"
        points = 7
        """
    wrong = "def count_discs(board):\n    {}\n" + ALPHA_BETA
    files = {
        "right.py": COUNT_DISCS + ALPHA_BETA,
        "half.py": COUNT_DISCS,
        "sleeps.py": wrong.format("import time; time.sleep(600)"),
        "exits.py": wrong.format("import os; os._exit(0)"),
        "grows.py": wrong.format("import time; held = b'x' * 400_000_000; time.sleep(9)"),
        "borrows.py": wrong.format("from othello import Position; Position()"),
        "typo.py": "def count_discs(board)\n",
        "other.c": "int main() {}",
    }
    reports = assignment_in(tmp_path, text).mark(class_in(tmp_path, files))
    expected = dict.fromkeys(["sleeps", "exits", "grows", "borrows"], 7)
    assert scores_of(reports) == expected | {"right": 10, "half": 3, "typo": 0, "other": 0}
    assert "has no function or class called 'alpha_beta'" in str(reports["half"])
    assert "still running after 1 s" in str(reports["sleeps"])
    assert "may not be used in this assignment" in str(reports["borrows"])
    assert "typo.py, line 1" in str(reports["typo"])


def test_the_judge_gets_the_marks_of_grade(tmp_path):
    files = {"doe.py": RIGHT, "roe.py": RIGHT + "\nprint()", "poe.py": "print(1)", "zoe.rtf": ""}
    students, groups = class_in(tmp_path, files), ["listing", "formatting"]
    text = f"task = 'judge'\nseed = 0\n[limits]\ntime_limit = 30\n[[marks]]\n{groups = }\n"
    reports = assignment_in(tmp_path, text + "points = 8").mark(students, tmp_path / "out")
    graded = grade_class(students, groups=groups, points=8, time_limit=30, seed=0)
    assert scores_of(reports) == scores_of(graded) == {"doe": 8, "poe": 0, "roe": 4, "zoe": 0}
    assert graded["poe"].hint in " ".join(str(reports["poe"]).split())

    journal = journal_of(tmp_path / "out")
    again = assignment_in(tmp_path, text + "points = 2").mark(
        students, tmp_path / "out", resume=True
    )
    assert (again["roe"].score, journal_of(tmp_path / "out")) == (1, journal)


def test_new_points_play_nothing_again_but_new_work_and_limits_do(tmp_path):
    def entries_after(text):
        reports = assignment_in(tmp_path, text).mark(students, tmp_path / "out", resume=True)
        return len(journal_of(tmp_path / "out").splitlines()) - 1, reports["doe"].score

    students = class_in(tmp_path, {"doe.py": FIRST, "roe.py": LAST})
    text = AGENT + SMALL + TWO_GAMES.replace("2", "6")
    entries, score = entries_after(text)
    assert entries == 12
    assert score > 0
    assert entries_after(text.replace("10", "20")) == (12, pytest.approx(2 * score, abs=0.02))
    assert entries_after(text + "wins = 6") == (12, 0)
    class_in(tmp_path, {"roe.py": FIRST, "zoe.py": FIRST})
    assert entries_after(text) == (24, score)
    assert entries_after(text.replace("60", "50")) == (42, score)
    (students / "zoe.py").unlink()
    assert entries_after(text) == (42, score)
    assert [row["name"] for row in csv_rows(tmp_path / "out/marks.csv")] == ["doe", "roe", "zoe"]
    assert entries_after(text.replace("60", "40")) == (54, score)
    assert csv_rows(tmp_path / "out/marks.csv")[2]["score"] == ""


def test_a_baseline_that_fails_gives_nobody_a_mark(tmp_path):
    baseline = f"import os\nassert os.path.exists({str(tmp_path / 'mended')!r})\n{FIRST}"
    assignment_in(tmp_path, AGENT + SMALL + TWO_GAMES.replace("random", "b.py"), {"b.py": baseline})
    class_in(tmp_path, {"doe.py": FIRST})
    command = ["assignment", "mark", "course", "class", "-o", "out", "--resume"]
    done = run_command(*command, cwd=tmp_path)
    assert (done.returncode, csv_rows(tmp_path / "out/marks.csv")[0]["score"]) == (1, "")
    assert "the baseline b.py forfeited: raised AssertionError" in done.stderr
    (tmp_path / "mended").touch()
    assert run_command(*command, cwd=tmp_path).returncode == 0
    assert csv_rows(tmp_path / "out/marks.csv")[0]["score"] == "5"


def test_a_missing_compiler_gives_no_mark_and_stops_nobody_else(tmp_path):
    text = AGENT + "[submission]\nlanguages = 'l.toml'\n" + SMALL + TWO_GAMES
    files = {"l.toml": "[c]\nbuild = 'no-such-compiler {sources}'"}
    assignment = assignment_in(tmp_path, text + "[[marks]]\nrank = true\npoints = 1", files)
    reports = assignment.mark(
        class_in(tmp_path, {"a.py": FIRST, "b.py": LAST, "c.c": "int main(){}"})
    )
    assert [report.score is None for report in reports.values()] == [False, False, True]
    assert " of 2" in reports["a"].marks[1].summary
    assert "no-such-compiler is not installed" in reports["c"].error


def test_the_command_fails_when_everybody_forfeits(tmp_path):
    assignment_in(tmp_path, AGENT + SMALL + TWO_GAMES)
    class_in(tmp_path, {"doe.py": CRASHES, "roe.py": CRASHES})
    done = run_command("assignment", "mark", "course", "class", "--json", cwd=tmp_path)
    assert (done.returncode, json.loads(done.stdout)["doe"]["score"]) == (1, 0)
    assert "ZeroDivisionError" in done.stderr


def test_a_students_text_stays_text(tmp_path):
    agent = "def choose(position):\n    print('<script>\\x1b[2J')\n    raise ValueError('<img>')"
    assignment = assignment_in(tmp_path, "title = '<u>'\n" + AGENT + SMALL + TWO_GAMES)
    reports = assignment.mark(class_in(tmp_path, {"=doe.py": agent}), tmp_path / "out")
    page = (tmp_path / "out/index.html").read_text(encoding="utf-8")
    assert [text for text in ("<u>", "<img>", "<script>\\", "\x1b") if text in page] == []
    assert "<script>\\x1b[2J" in str(reports["=doe"])
    assert csv_rows(tmp_path / "out/marks.csv")[0]["name"] == "'=doe"


def test_work_that_lacked_a_package_is_tried_again(tmp_path, monkeypatch):
    text = (
        "isolate = false\n"
        + AGENT
        + SMALL
        + TWO_GAMES
        + "[[marks]]\ncheck = 'count_discs'\npoints = 1"
    )
    assignment = assignment_in(tmp_path, text)
    students = class_in(tmp_path, {"doe.py": f"import allowed\n{FIRST}{COUNT_DISCS}"})
    with pytest.warns(RuntimeWarning, match="allowed is not found for 1 student, such as doe"):
        assert assignment.mark(students, tmp_path / "out")["doe"].score == 0
    monkeypatch.setenv("PYTHONPATH", str(write_files(tmp_path / "packages", {"allowed.py": ""})))
    assert assignment.mark(students, tmp_path / "out", resume=True)["doe"]


def test_a_baseline_without_a_name_gets_one_that_no_other_has(tmp_path):
    baselines = [{"against": "gtp:a"}, {"against": "random", "name": "program 1"}]
    baselines += [{"against": "gtp:b"}, {"against": "gtp:a"}]
    assignment = Assignment(task="agent", marks=[one | {"points": 1} for one in baselines])
    handed_out = read_toml(assignment.handout(tmp_path / "handout") / "assignment.toml")
    names = [mark["against"] for mark in handed_out["marks"]]
    assert names == ["program 2", "random", "program 3", "program 2"]


def test_a_baseline_changes_with_the_modules_beside_it(tmp_path):
    students, text = class_in(tmp_path, {"doe.py": FIRST}), TWO_GAMES.replace("random", "bot.py")
    for helper in (FIRST, LAST):
        files = {"bot.py": "from helper import choose", "helper.py": helper}
        assignment_in(tmp_path, AGENT + SMALL + text, files).mark(
            students, tmp_path / "o", resume=True
        )
    assert len(journal_of(tmp_path / "o").splitlines()) == 1 + 2 * 2
