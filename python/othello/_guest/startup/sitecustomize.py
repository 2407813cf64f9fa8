"""Python runs this as a student's program starts, so that its random numbers can be repeated."""

import os
import sys

sys.path.insert(0, os.path.dirname(os.path.dirname(os.path.dirname(__file__))))
from _guest.seeding import seed_this_process  # type: ignore[import-not-found]

del sys.path[0]
seed_this_process(int(os.environ.get("OTHELLO_SEED", 0)))
