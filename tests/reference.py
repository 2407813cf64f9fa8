"""Slow, obvious rules on lists of strings: the oracle for differential tests."""

DIRECTIONS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def other(turn):
    return "W" if turn == "B" else "B"


def start(size):
    edge, side = ["-" * size] * (size // 2 - 1), "-" * (size // 2 - 1)
    return [*edge, side + "WB" + side, side + "BW" + side, *edge]


def squares(board):
    return [(row, col) for row in range(1, len(board) + 1) for col in range(1, len(board) + 1)]


def cell(board, row, col):
    on_board = 1 <= row <= len(board) and 1 <= col <= len(board)
    return board[row - 1][col - 1] if on_board else None


def flips(board, turn, move):
    if cell(board, *move) != "-":
        return []
    found = []
    for down, right in DIRECTIONS:
        run, row, col = [], move[0] + down, move[1] + right
        while cell(board, row, col) == other(turn):
            run.append((row, col))
            row, col = row + down, col + right
        if cell(board, row, col) == turn:
            found += run
    return sorted(found)


def legal_moves(board, turn):
    return [square for square in squares(board) if flips(board, turn, square)]


def play(board, turn, move):
    grid = [list(row) for row in board]
    for row, col in [move, *flips(board, turn, move)]:
        grid[row - 1][col - 1] = turn
    return ["".join(row) for row in grid]


def counts(board):
    return "".join(board).count("B"), "".join(board).count("W")


def is_over(board):
    return not legal_moves(board, "B") and not legal_moves(board, "W")


def outcome(board, goal="most"):
    if not is_over(board):
        return None
    black, white = counts(board)
    if goal == "fewest":
        return None if black == white else "B" if black < white else "W", black, white
    empties = len(board) ** 2 - black - white
    if black == white:
        return None, black + empties // 2, white + empties // 2
    return ("B", black + empties, white) if black > white else ("W", black, white + empties)


def perft(board, turn, depth):
    if depth == 0 or is_over(board):
        return 1
    children = [play(board, turn, move) for move in legal_moves(board, turn)] or [board]
    return sum(perft(child, other(turn), depth - 1) for child in children)


def minimax(board, turn, goal):
    """The final lead of the side to move, towards the goal, with perfect play."""
    if end := outcome(board, goal):
        blacks_lead = end[1] - end[2] if goal == "most" else end[2] - end[1]
        return blacks_lead if turn == "B" else -blacks_lead
    children = [play(board, turn, move) for move in legal_moves(board, turn)] or [board]
    return max(-minimax(child, other(turn), goal) for child in children)


def random_game(size, rng):
    """Yield each move, with the board and the side to move after it."""
    board, turn = start(size), "B"
    while not is_over(board):
        turn = turn if legal_moves(board, turn) else other(turn)
        move = rng.choice(legal_moves(board, turn))
        board, turn = play(board, turn, move), other(turn)
        yield move, board, turn


def judge(text):
    """The answer to UVa 220 for valid input in the strict layout."""
    lines = iter(text.split())
    answers = []
    for _ in range(int(next(lines))):
        board = [next(lines) for _ in range(8)]
        turn = next(lines)
        answer = []
        while (command := next(lines)) != "Q":
            moves = legal_moves(board, turn)
            if command == "L":
                answer.append(" ".join(f"({row},{col})" for row, col in moves) or "No legal move.")
                continue
            mover = turn if moves else other(turn)
            board, turn = play(board, mover, (int(command[1]), int(command[2]))), other(mover)
            answer.append("Black - {:2d} White - {:2d}".format(*counts(board)))
        answers.append("\n".join(answer + board) + "\n")
    return "\n".join(answers)
