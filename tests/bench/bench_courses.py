"""What the grader and the arena cost, apart from the programs that they run. It needs g++ and
bubblewrap.
"""

import shutil
import statistics
import subprocess
import time

from measure import HERE, SCRATCH
from othello._course.build import Builder
from othello._course.course import Course
from othello._support.processes.limits import RUN_LIMITS
from othello._support.processes.run import Program
from othello._support.processes.watchdog import scratch_folder
from othello.arena import ProgramPlayer, tournament
from othello.teaching import export, grade_class

FOLDER = SCRATCH / "courses"


def own_seconds(work):
    """The result of `work`, and the processor time of this process alone."""
    started = time.process_time()
    return work(), time.process_time() - started


def report(work, cost, target, unit):
    print(f"{work}: {cost:.3g} {unit} (at most {target}, {'met' if cost <= target else 'MISSED'})")


def grader(students=100):
    (FOLDER / "class").mkdir()
    for number in range(students):
        shutil.copy(HERE / "plain_judge.cpp", FOLDER / f"class/s_{number}_{1000 + number}_main.cpp")
    reports, seconds = own_seconds(lambda: grade_class(FOLDER / "class", output=FOLDER / "marks"))
    assert sum(map(bool, reports.values())) == students
    report(f"the grader, in a class of {students}", seconds / students, 0.5, "s a submission")


def arena(games=200):
    source = export(FOLDER / "agents", format="agent") / "cpp/agent.cpp"
    subprocess.run(["g++", "-O2", "-o", FOLDER / "agent", source], check=True)
    players = {name: ProgramPlayer(FOLDER / "agent") for name in "ab"}

    def cost(size):
        options = {"games": games, "size": size, "seed": 1, "workers": 1, "progress": False}
        result, seconds = own_seconds(lambda: tournament(players, **options))
        assert not result.forfeits
        moves = sum(effort.moves for game in result.games for effort in game.efforts)
        return 1000 * seconds / games, moves / games

    # Games on two sizes differ only in their number of moves.
    (long_game, more), (short_game, fewer) = cost(8), cost(4)
    report("the arena, for each further move", (long_game - short_game) / (more - fewer), 0.2, "ms")
    report("the arena, for a whole game of two compiled agents", long_game, 30, "ms")


def isolation(starts=300):
    """Runs with and without it take turns, so that a slow moment of the machine costs both."""
    course = Course.from_flags(None, allow_othello=False, isolate=True)
    with scratch_folder() as scratch:
        wrapper = Builder(course, RUN_LIMITS.memory).wrapper(scratch, scratch, "none", ())
        programs = [Program(["true"], RUN_LIMITS, wrapper=one) for one in ([], wrapper)]
        times = [[seconds_of(program) for program in programs] for _ in range(starts)]
    plain, isolated = map(statistics.median, zip(*times, strict=True))
    report("isolation, for each start", 1000 * (isolated - plain), 20, "ms")


def seconds_of(program):
    started = time.perf_counter()
    assert program.run("").exit_code == 0
    return time.perf_counter() - started


if __name__ == "__main__":
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    isolation()
    arena()
    grader()
