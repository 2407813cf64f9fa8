"""What marking costs, apart from the programs that it runs. It needs g++.

Give it the `python` of another installation of the package, to race the two on a class of 300.
"""

import os
import shutil
import subprocess
import sys

from measure import HERE, SCRATCH, race, report
from othello.teaching import Assignment, export

FOLDER = SCRATCH / "courses"
AGENT = "def choose(position):\n    return position.legal_moves()[0]\n"
MOST_MILLISECONDS = 40


def cost_of_a_job(work, bare, means, games=100):
    """A job is a game on the smallest board. Marking one game shows what is not for each job."""
    os.environ["OTHELLO_ISOLATION"] = means

    def marking(count):
        marks = [{"against": "random", "games": count, "points": 1}]
        assignment = Assignment(task="agent", seed=1, marks=marks, limits={"size": 4})
        (mark,) = assignment.mark_one(work, jobs=1, isolate=means != "none").marks
        assert [game.forfeit for game in mark.games] == [None] * count

    def run_bare():
        for _ in range(games):
            subprocess.run(bare, stdin=subprocess.DEVNULL, check=True)

    many, one, alone = race(3, lambda: marking(games + 1), lambda: marking(1), run_bare)
    del os.environ["OTHELLO_ISOLATION"]
    cost = 1000 * (many - one - alone) / games
    verdict = "met" if cost <= MOST_MILLISECONDS else "MISSED"
    print(f"a job of {work.name}, isolation {means}: {cost:.1f} ms more ({verdict})", flush=True)


def jobs():
    source = export(FOLDER / "agents", format="agent") / "cpp/agent.cpp"
    subprocess.run(["g++", "-O2", "-o", FOLDER / "agent", source], check=True)
    (FOLDER / "agent.py").write_text(AGENT)
    for means in ("none", "bubblewrap", "Landlock"):
        cost_of_a_job(source, [FOLDER / "agent"], means)
        cost_of_a_job(FOLDER / "agent.py", [sys.executable, FOLDER / "agent.py"], means)


def large_class(name, text, comment, command, peer, students=300):
    """The files differ, since the same work would be marked only once."""
    folder = FOLDER / f"class of {name}"
    folder.mkdir()
    for number in range(students):
        (folder / f"s_{number}_{1000 + number}_{name}").write_text(f"{text}{comment} {number}\n")

    def marking(python):
        shutil.rmtree(FOLDER / "marks", ignore_errors=True)
        words = [*command, "--class", folder, "--seed=1", "--output", FOLDER / "marks"]
        subprocess.run([python, "-m", "othello", *words], stdout=subprocess.DEVNULL, check=True)

    ours, theirs = race(1, lambda: marking(sys.executable), lambda: marking(peer))
    report(f"a class of {students} with {name}", ours, theirs, target=0.67)


if __name__ == "__main__":
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    jobs()
    for other in sys.argv[1:]:
        large_class("main.cpp", (HERE / "plain_judge.cpp").read_text(), "//", ["grade"], other)
        large_class("agent.py", AGENT, "#", ["tournament", "--against=random"], other)
