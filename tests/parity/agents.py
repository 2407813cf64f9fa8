"""Agents as students write them, each with what it must do wherever it plays."""

FIRST = "position.legal_moves()[0]"

# Each plays the first legal move. The files beside it are in `BESIDE`.
RIGHT = {
    "function": f"def choose(position): return {FIRST}",
    "square's name": f"import othello\ndef choose(position): return othello.square_name({FIRST})",
    "class": (
        "class Agent:\n    calls = 0\n    def __call__(self, position):\n"
        "        self.calls += 1\n        assert self.calls == sum(position.counts) // 2 - 1\n"
        f"        return {FIRST}"
    ),
    "generator": f"def choose(position):\n    yield position.legal_moves()[-1]\n    yield {FIRST}",
    "generator that waits": f"def choose(position):\n    yield None\n    yield {FIRST}",
    "descriptor": f"import sys\nsys.stderr.fileno()\ndef choose(position): return {FIRST}",
    "clock and game": (
        "def choose(position, clock, game):\n"
        "    assert clock.move > 0 and game.position == position\n"
        f"    game.undo()\n    return {FIRST}"
    ),
    "game alone": "def agent(game):\n    assert game.history\n    return game.legal_moves()[0]",
    "game first": "def agent(game, clock):\n    return game.history and game.legal_moves()[0]",
    "prints": (
        "import sys\ndef choose(position):\n    print('out')\n    print('err', file=sys.stderr)\n"
        f"    return {FIRST}"
    ),
    "file at load": (
        "PLACE = int(open('place.txt').read())\n"
        "def choose(position): return position.legal_moves()[PLACE]"
    ),
    "file in a move": (
        "from pathlib import Path\n"
        "def choose(position): return position.legal_moves()[int(Path('place.txt').read_text())]"
    ),
    "module": "from helper import first as choose",
    "module in a move": "def choose(p):\n    import helper\n    return helper.first(p)",
}
BESIDE = {"place.txt": "0", "helper.py": f"def first(position): return {FIRST}"}

# The kind of each one's fault, and words that every report of it has.
FAULTY = {
    "raises": ("def choose(position): return 1 / 0", "exception", "ZeroDivisionError"),
    "exits": ("def choose(position): raise SystemExit(3)", "exit", "SystemExit: 3"),
    "no return": ("def choose(position): pass", "bad_type", "returned None"),
    "no square": ("def choose(position): return 'resign'", "bad_type", "returned 'resign'"),
    "taken": ("def choose(position): return 'b2'", "illegal_move", "b2 is already taken"),
    "yields a bad move first": (
        f"def choose(position):\n    yield 'b2'\n    yield {FIRST}",
        "illegal_move",
        "b2 is already taken",
    ),
    "missing file": ("def choose(position): open('absent')", "exception", "FileNotFoundError"),
}


def saved(folder, source, **beside):
    """The path of the agent's file."""
    folder.mkdir(parents=True)
    for name, text in {"agent.py": source, **BESIDE, **beside}.items():
        (folder / name).write_text(text)
    return folder / "agent.py"
