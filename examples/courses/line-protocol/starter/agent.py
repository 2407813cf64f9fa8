import json
import sys

from course_rules import possible_moves


def select_move(board, colour):
    return possible_moves(board, colour)[0]


if __name__ == "__main__":
    print("First move", flush=True)
    colour = int(input())
    for _score in sys.stdin:
        print(*select_move(json.loads(input()), colour), flush=True)
