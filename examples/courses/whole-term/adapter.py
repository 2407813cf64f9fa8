"""The student's function takes a list of rows, and counts from 0."""

from ai import select_move


def choose(position):
    row, column = select_move(position.render().split(), position.turn)
    return row + 1, column + 1
