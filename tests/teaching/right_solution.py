"""A right solution as a student writes one. mistakes.py makes the wrong ones from it."""

DIRECTIONS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def other(player):
    return "W" if player == "B" else "B"


def inside(r, c):
    return 0 <= r < 8 and 0 <= c < 8


def run_from(board, player, row, col, dr, dc):
    run = []
    r, c = row + dr, col + dc
    while inside(r, c) and board[r][c] == other(player):
        run.append((r, c))
        r, c = r + dr, c + dc
    if run and inside(r, c) and board[r][c] == player:
        return run
    return []


def legal_moves(board, player):
    moves = []
    for row in range(8):
        for col in range(8):
            if board[row][col] != "-":
                continue
            for dr, dc in DIRECTIONS:
                if run_from(board, player, row, col, dr, dc):
                    moves.append((row + 1, col + 1))
                    break
    return moves


def place(board, player, row, col):
    board[row][col] = player
    for way in DIRECTIONS:
        flipped = run_from(board, player, row, col, *way)
        for r, c in flipped:
            board[r][c] = player


def main():
    games = int(input())
    state = {}
    for game in range(games):
        if game > 0:
            print()
        board = [list(input()) for _ in range(8)]
        player = input()
        state.clear()
        for command in iter(input, "Q"):
            if command == "L":
                listed = legal_moves(board, player)
                state["listed"] = listed
                print(" ".join(f"({r},{c})" for r, c in listed) or "No legal move.")
                continue
            row, col = int(command[1]) - 1, int(command[2]) - 1
            if not legal_moves(board, player):
                player = other(player)
            place(board, player, row, col)
            player = other(player)
            state.pop("listed", None)
            black = sum(line.count("B") for line in board)
            white = sum(line.count("W") for line in board)
            print(f"Black - {black:2} White - {white:2}")
        for line in board:
            print("".join(line))


if __name__ == "__main__":
    main()
