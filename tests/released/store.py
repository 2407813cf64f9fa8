"""Stores the samples of a release in tests/cases. Run it once, with that release installed.

PYTHONPATH=tests python -m released.store 2
"""

import json
import os
import pickle
import sys
import tempfile

from released import interface, runs, samples
from support import CASES


def as_json(table):
    """With a line for each entry, so that a difference is easy to read."""
    lines = [f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in table.items()]
    return "{\n" + ",\n".join(lines) + "\n}"


def store(version):
    names, flags = as_json(interface.names()), as_json(interface.flags())
    whole = f'{{\n"names": {names},\n"flags": {flags}\n}}\n'
    (CASES / f"released/interface.v{version}.json").write_text(whole)
    (CASES / f"released/games.v{version}.json").write_text(as_json(runs.seeded_games()) + "\n")
    values = getattr(samples, f"version_{version}")()
    (CASES / f"released/every-class.v{version}.pickle").write_bytes(pickle.dumps(values))
    for name, run in runs.FOLDERS.items():
        run(output=CASES / f"results/{name}.v{version}", seed=7)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        store(int(sys.argv[1]))
