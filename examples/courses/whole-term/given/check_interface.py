"""It exits with 0 if the agent gives a legal move at the start."""

import sys

from ai import select_move
from rules import moves

START = ["----", "-WB-", "-BW-", "----"]

sys.exit(0 if select_move(START, "B") in moves(START, "B") else "That move is not legal.")
