"""The solver on FFO 40-44, against Edax's time as the baseline judge carries it to this machine."""

import sys

from measure import SHARED_DATA, baseline_judge, judge_input, race, report, run_on
from othello.records import read_positions
from othello.search import solve

EDAX_IN_BASELINES = 1.8


def solve_all(problems, threads):
    """The nodes searched."""
    solutions = [(solve(position, threads=threads), scores) for position, scores in problems]
    assert all(
        found.score == scores[found.move] == max(scores.values()) for found, scores in solutions
    )
    return sum(found.nodes for found, _ in solutions)


def main():
    if not SHARED_DATA.is_dir():
        print("skipped: the FFO positions, in ../shared/data/obf, are absent", file=sys.stderr)
        return
    problems = list(read_positions(SHARED_DATA / "obf/fforum-40-59.obf"))[:5]
    earlier = list(read_positions(SHARED_DATA / "obf/fforum-20-39.obf"))
    baseline, games, nodes = [baseline_judge()], judge_input(20_000), {}
    one, two, before, judge = race(
        3,
        lambda: nodes.update(one=solve_all(problems, 1)),
        lambda: nodes.update(two=solve_all(problems, 2)),
        lambda: nodes.update(before=solve_all(earlier, 1)),
        lambda: run_on(baseline, games),
    )
    print(
        f"FFO 40-44: {one / judge:.2f} baselines; nodes {nodes['one']:,}, on two {nodes['two']:,}"
    )
    report("FFO 40-44 against Edax's time", one, EDAX_IN_BASELINES * judge, 0.5)
    report("FFO 40-44, two threads against one", two, one, 1.6)
    print(f"FFO 20-39: {before:.2f} s, {before / judge:.2f} baselines; nodes {nodes['before']:,}")


if __name__ == "__main__":
    main()
