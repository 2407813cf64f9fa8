"""A pytest plugin that skips what Pyodide cannot run: it has no processes and no threads.

A test is skipped if it starts one itself, or if the package says plainly that it cannot. When the
package just tries to start one, the test fails.
"""

import errno
import traceback

import pytest

from othello import OthelloError


def is_refusal(error):
    if isinstance(error, OthelloError):
        return "in a browser" in str(error)
    is_process = isinstance(error, OSError) and error.errno in (errno.ENOTSUP, errno.ENOSYS)
    is_thread = isinstance(error, RuntimeError) and "can't start new thread" in str(error)
    files = [frame.filename for frame in traceback.extract_tb(error.__traceback__)]
    return (is_process or is_thread) and not any("site-packages/othello/" in one for one in files)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if call.excinfo and is_refusal(call.excinfo.value):
        report.outcome = "skipped"
        report.longrepr = (str(item.path), 0, "needs a process or a thread")
    return report
