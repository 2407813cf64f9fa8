"""The judge against plain_judge.cpp. It needs g++, and Linux for the memory figures."""

import re
import resource
import subprocess
import sys
from pathlib import Path

from measure import SCRATCH, baseline_judge, best_of, judge_input, race, report, run_on, seconds
from othello import run_judge

COMMAND = [Path(sys.executable).with_name("othello"), "judge"]


def peak_megabytes(file):
    # The process reports on itself, since a child's `ru_maxrss` starts from its parent's.
    script = (
        "import sys; from othello.cli import main; main(['judge']);"
        "print(open('/proc/self/status').read(), file=sys.stderr)"
    )
    with open(file) as source:
        done = subprocess.run(
            [sys.executable, "-c", script],
            stdin=source,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            check=True,
        )
    return int(re.search(rb"VmHWM:\s*(\d+)", done.stderr)[1]) / 1000


def into_file(command, file):
    output = SCRATCH / "answer.out"
    with open(output, "wb") as sink:
        run_on(command, file, sink)
    output.unlink()


def processor_seconds(command, file):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    run_on(command, file)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def in_a_new_process(file, calls):
    """The mean time of a call. Here, memory that earlier work has freed would flatter it."""
    script = (
        "import sys, timeit; from othello import run_judge; text = sys.stdin.read();"
        f"print(timeit.timeit(lambda: run_judge(text), number={calls}) / {calls})"
    )
    return float(run_on([sys.executable, "-c", script], file, subprocess.PIPE))


def main():
    baseline, large, small = [baseline_judge()], judge_input(20_000), judge_input(2_000)
    assert run_on(COMMAND, large, subprocess.PIPE) == run_on(baseline, large, subprocess.PIPE)

    timers = (lambda one=one: processor_seconds(one, large) for one in (COMMAND, baseline))
    report("othello judge, 20,000 games, by processor time", *best_of(9, *timers), 35, "ms")
    times = race(5, lambda: into_file(COMMAND, large), lambda: into_file(baseline, large))
    report("othello judge, 20,000 games, into a file", *times, 30, "ms")
    for games in (20_000, 200_000):
        print(f"peak memory, {games:,} games: {peak_megabytes(judge_input(games)):.1f} MB")

    def peer():
        return seconds(lambda: run_on(baseline, small))

    for calls in (1, 5):
        times = best_of(21, lambda calls=calls: in_a_new_process(small, calls), peer)
        report(f"run_judge, 2,000 games, the first {calls} in a new process", *times, 30, "ms")
    assert run_judge(small.read_text()).encode() == run_on(baseline, small, subprocess.PIPE)


if __name__ == "__main__":
    main()
