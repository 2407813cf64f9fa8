"""The student's `go` appends moves to a list, whose last entry counts when the time is up."""

from concurrent.futures import ThreadPoolExecutor, wait

from ai import AI

NUMBERS = {"-": 0, "B": -1, "W": 1}


def choose(position, clock):
    agent = AI(position.size, NUMBERS[position.turn], clock.move)
    board = [[NUMBERS[disc] for disc in row] for row in position.render().split()]
    thinking, is_done = ThreadPoolExecutor(1).submit(agent.go, board), False
    while not is_done:
        is_done = bool(wait([thinking], timeout=0.01).done)
        for row, column in agent.candidates[-1:]:
            yield row + 1, column + 1
    thinking.result()  # This raises whatever `go` raised.
