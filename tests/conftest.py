import functools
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


@pytest.fixture(scope="session", autouse=sys.platform == "win32")
def without_isolation():
    """Windows has none, so there the tests mark as a teacher must, with `isolate=False`."""
    from othello.teaching import Assignment

    def unisolated(method):
        @functools.wraps(method)
        def mark(*arguments, **options):
            return method(*arguments, **options | {"isolate": False})

        return mark

    with pytest.MonkeyPatch.context() as patch:
        for name in ("mark", "mark_one"):
            patch.setattr(Assignment, name, unisolated(getattr(Assignment, name)))
        yield


seed_everything()
