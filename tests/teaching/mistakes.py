"""Wrong solutions: right_solution.py with one mistake, given as text and its replacement."""

import sys
from pathlib import Path

RIGHT = Path(__file__).with_name("right_solution.py").read_text()

PASS_TEST = "if not legal_moves(board, player):"
KEEP_LIST = 'state["listed"] = listed'
WALK = "while inside(r, c) and board[r][c] == other(player):"
CLOSED = "if run and inside(r, c) and board[r][c] == player:"
BOUNDS = "0 <= r < 8 and 0 <= c < 8"
STEP = "r, c = r + dr, c + dc"
FLIP = "            board[r][c] = player\n"
FLIPPED = "flipped = run_from(board, player, row, col, *way)"
COUNTS = "{black:2} White - {white:2}"
COMMANDS = 'iter(input, "Q")'

# The well-known mistakes, each with words that its hint must have.
KNOWN = {
    "pass needs L": ("only if an L came first", PASS_TEST, 'if state.get("listed") == []:'),
    "L passes": ("L passes the turn", KEEP_LIST, "player = player if listed else other(player)"),
    "one direction": ("only the first direction", FLIP, FLIP + "        if flipped: break\n"),
    "listed twice": ("twice", "                    break\n", ""),
    "run of six": ("run of six", WALK, WALK[:-1] + " and len(run) < 5:"),
    "gap": (
        "across a gap",
        CLOSED,
        f"while inside(r, c) and board[r][c] == '-': {STEP}\n    {CLOSED}",
    ),
    "unpadded": ("not padded", COUNTS, "{black} White - {white}"),
    "swapped": ("swapped", COUNTS, "{white:2} White - {black:2}"),
    "no full stop": ("full stop", "move.", "move"),
    "trailing space": (
        "space after the last move",
        '" ".join(f"({r},{c})"',
        '"".join(f"({r},{c}) "',
    ),
    "last blank line": (
        "blank line after the last game",
        "    main()\n",
        "    main()\n    print()\n",
    ),
}

OTHERS = {
    "never passes": (PASS_TEST, "if False:"),
    "turn stays after a pass": (
        f"{PASS_TEST}\n                player = other(player)\n            place(board, player,",
        "mover = player if legal_moves(board, player) else other(player)\n"
        "            place(board, mover,",
    ),
    "one pass a game": (
        PASS_TEST,
        PASS_TEST[:-1] + " and not state.get(0) and not state.update({0: 1}):",
    ),
    "only White passes": (PASS_TEST, PASS_TEST[:-1] + " and player == 'W':"),
    "passes at once": ('state.pop("listed", None)', f"{PASS_TEST} player = other(player)"),
    "pass flag outlives its game": (
        "state.clear()",
        "pass",
        PASS_TEST,
        PASS_TEST[:-1] + ' or state.get("listed") == []:',
    ),
    "list outlives its game": (
        "state.clear()",
        "pass",
        "listed = legal_moves",
        'listed = state.get("listed") or legal_moves',
    ),
    "list outlives a move": (
        'state.pop("listed", None)',
        "pass",
        "listed = legal_moves",
        'listed = state.get("listed") or legal_moves',
    ),
    "cache ignores the player": (
        "state.clear()",
        "pass",
        "listed = legal_moves(board, player)",
        "listed = state.setdefault(str(board), legal_moves(board, player))",
    ),
    "Black always starts": ("player = input()", "player = input() and 'B'"),
    "first game's player": ("player = input()", "player = vars(main).setdefault('p', input())"),
    "negative index wraps": (BOUNDS, "-8 <= r < 8 and -8 <= c < 8"),
    "rows run on": (STEP, "r, c = divmod(8 * (r + dr) + c + dc, 8)"),
    "columns wrap": (STEP, "r, c = r + dr, (c + dc) % 8"),
    "top row is outside": (BOUNDS, "0 < r < 8 and 0 <= c < 8"),
    "corner cannot close": (CLOSED, CLOSED[:-1] + " and (r, c) != (7, 0):"),
    "long diagonal cut short": (CLOSED, CLOSED[:-1] + " and (len(run), dr, dc) != (6, 1, -1):"),
    "direction typed twice": ("(1, -1), (1, 0)", "(1, 1), (1, 0)"),
    "edge closes a run": (CLOSED, "if run and (not inside(r, c) or board[r][c] == player):"),
    "empty closes a run": (CLOSED, "if run and inside(r, c):"),
    "taken squares are listed": ('board[row][col] != "-"', "board[row][col] == player"),
    "last square not listed": (
        'board[row][col] != "-"',
        'board[row][col] != "-" or row + col == 14',
    ),
    "chain flips": (FLIP, FLIP + "        for r, c in flipped: place(board, player, r, c)\n"),
    "flips past its own disc": (
        FLIPPED,
        FLIPPED + "\n        if flipped: flipped += run_from(board, player, "
        "flipped[-1][0] + way[0], flipped[-1][1] + way[1], *way)",
    ),
    "flips one disc of a run": ("in flipped:", "in flipped[:1]:"),
    "disc not placed": ("    board[row][col] = player\n", ""),
    "room for 18 flips": (
        FLIP,
        "            board[r][c] = player if next(room, 0) else board[r][c]\n",
        "    for way in",
        "    room = iter([1] * 18)\n    for way in",
    ),
    "room for 32 moves": ("return moves", "return moves[:32]"),
    "room for 1,024 commands": (COMMANDS, f"list({COMMANDS})[:1024]"),
    "room for 1,000 games": ("range(games)", "range(min(games, 1000))"),
    "one digit of the count": ("int(input())", "int(input()[0])"),
    "column order": ("return moves", "return sorted(moves, key=lambda move: move[::-1])"),
    "counts from 0": ("(row + 1, col + 1)", "(row, col)"),
    "White is the rest": ('sum(line.count("W") for line in board)', "64 - black"),
    "zero padding": (COUNTS, "{black:02} White - {white:02}"),
    "pads ten": ("{white:2}", "{' ' * (white <= 10)}{white}"),
    "64 overflows six bits": ("{black:2}", "{black % 64:2}"),
    "zero prints nothing": ("{white:2}", "{white or '':2}"),
    "stops at a full board": (
        'White - {white:2}")\n',
        'White - {white:2}")\n            if black + white == 64: break\n',
    ),
    "no blank line": ("if game > 0:", "if False:"),
    "needs a command": (COMMANDS, f"[input(), *{COMMANDS}]"),
    "prompts": ("int(input())", "int(input('Games: '))"),
}

CHANGES = {name: changes for name, (_, *changes) in KNOWN.items()} | OTHERS


def source_of(name):
    source, changes = RIGHT, CHANGES[name]
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert source.count(old) == 1, (name, old)
        source = source.replace(old, new)
    return source


def python(source):
    """A command that runs `source`, and starts quickly."""
    return [sys.executable, "-S", "-E", "-c", source]


def as_function(source):
    """A solution as a function from input text to output text."""

    def judge(text):
        lines, printed = iter(text.split()), []

        def read(prompt=""):
            printed.append(prompt)
            return next(lines)

        def write(line=""):
            printed.append(line + "\n")

        exec(code, {"__name__": "__main__", "input": read, "print": write})
        return "".join(printed)

    code = compile(source, "solution.py", "exec")
    return judge
