import contextlib
import re
import sys

import pytest

from othello._hosting import calling
from othello._support.interrupting import MonitoringInterrupter
from othello.teaching import check

pytestmark = pytest.mark.skipif(sys.version_info < (3, 12), reason="needs sys.monitoring")


@pytest.fixture(autouse=True)
def _as_in_a_browser(monkeypatch):
    monkeypatch.setattr(calling, "Interrupter", MonitoringInterrupter)


def swallows_it_once(_):
    with contextlib.suppress(BaseException):
        while True:
            pass
    while True:
        pass


def recurses(board, depth=60):
    return depth and recurses(board, depth - 1) + recurses(board, depth - 1)


@pytest.mark.parametrize("function", [swallows_it_once, recurses])
def test_an_endless_function_is_stopped_without_a_thread(function):
    result = check("count_discs", function, time_limit=0.1, show=False)
    assert "still running after 0.1 s" in result.hint
    assert function.__name__ in result.traceback
    assert set(re.findall(r'File "(.*)", line', result.traceback)) == {__file__}


def test_a_right_function_passes_and_nothing_stays_watched():
    def count_discs(board):
        return [sum(row.count(colour) for row in board) for colour in "BW"]

    tools = [sys.monitoring.get_tool(number) for number in range(6)]
    assert check("count_discs", count_discs, show=False)
    assert [sys.monitoring.get_tool(number) for number in range(6)] == tools
