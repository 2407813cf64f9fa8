"""UVa 220. This reads the input, and answers Q. Answer L and M too."""


def play_game() -> None:
    board = [list(input()) for _ in range(8)]
    side = input()
    while (command := input()) != "Q":
        print(f"{side} has the command {command}")
    for row in board:
        print("".join(row))


for number in range(int(input())):
    if number:
        print()
    play_game()
