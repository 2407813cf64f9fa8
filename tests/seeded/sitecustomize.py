"""Gives a seed to whatever a test leaves without one.

conftest.py runs this before each test, and puts this folder on PYTHONPATH, so that every Python
that a test starts runs it too.
"""

import random

random.seed(1)
random.SystemRandom.randrange = random.Random(2).randrange
