import os
import random
import runpy
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

SEEDED = Path(__file__).with_name("seeded")
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(SEEDED), os.getenv("PYTHONPATH")]))


def seed_everything():
    runpy.run_path(str(SEEDED / "sitecustomize.py"))
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(3)
        numpy.random.bit_generator.randbits = random.Random(4).getrandbits  # For `default_rng()`.


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup():
    """This comes before a test's fixtures, even those that a whole file shares."""
    seed_everything()


seed_everything()
