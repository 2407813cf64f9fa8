"""Gets many jobs done, on threads or on an executor. One that fails is tried again alone."""

import contextlib
import contextvars
import itertools
import queue
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor, wait
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar, cast

from othello import __version__
from othello._sandbox.watchdog import watchdog

K = TypeVar("K")
R = TypeVar("R")
# A job's argument says whether this is its last try, with nothing else running.
JobFunction: TypeAlias = Callable[[bool], R]

# An executor does not say how many workers it has.
_SENT_AHEAD = 1024
_BETWEEN_LOOKS = 0.1


class MachineError(Exception):
    """A job could not be done, through no fault of the program that it runs."""


class TryAloneError(Exception):
    """A program failed in a way that other jobs could have caused."""


class Undone(NamedTuple):
    """Why a job has no result."""

    reason: str


class _Cancellation(threading.Event):
    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle as a new event, since a job in another process cannot be cancelled."""
        return _Cancellation, ()


_cancellation: contextvars.ContextVar[_Cancellation] = contextvars.ContextVar("cancellation")


def stop_if_cancelled() -> None:
    """Raise CancelledError if this job was cancelled. Long work should call this often."""
    if (cancellation := _cancellation.get(None)) and cancellation.is_set():
        raise CancelledError


def checked_executor(executor: Any) -> Executor | None:
    if hasattr(executor, "get_executor"):  # A Dask client, whose own futures are of another kind.
        executor = executor.get_executor(pure=False)
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor is a concurrent.futures.Executor, not {type(executor).__name__}")
    return cast(Executor | None, executor)


@contextlib.contextmanager
def _programs_can_be_interrupted() -> Iterator[None]:
    """In the background we ignore Ctrl-C. Keep the programs that we start from inheriting that.

    A program is interrupted for its traceback. It does not inherit a handler that does nothing.
    """
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        yield
        return
    signal.signal(signal.SIGINT, lambda *_: None)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)


def run_jobs(
    jobs: Iterable[tuple[K, JobFunction[R]]],
    keep: Callable[[K, R | Undone], None],
    workers: int,
    executor: Executor | None = None,
) -> None:
    """Give `keep` the key and the result of each job, as soon as that is final.

    With no `workers` the jobs run in this thread. After Ctrl-C, those that have finished are kept.
    """
    if workers == 0:
        for key, work in jobs:
            keep(key, _attempt(work, is_alone=True))
        return
    with watchdog, _programs_can_be_interrupted(), contextlib.ExitStack() as stack:
        pool = executor or stack.enter_context(ThreadPoolExecutor(workers))
        pending = _Pending(pool, keep)
        stack.callback(pending.cancel)
        pending.run(iter(jobs), at_once=_SENT_AHEAD if executor else 2 * workers)
        pending.is_last_try = True
        pending.run(iter(pending.failed), at_once=1)


class _Pending(Generic[K, R]):
    """The jobs that an executor has been given, and those that `failed` on their first try."""

    def __init__(self, pool: Executor, keep: Callable[[K, R | Undone], None]) -> None:
        self.failed: list[tuple[K, JobFunction[R]]] = []
        self.is_last_try = False
        self._pool = pool
        self._keep = keep
        self._cancellation = _Cancellation()
        self._jobs: dict[Future[R | Undone], tuple[K, JobFunction[R]]] = {}
        self._finished: queue.SimpleQueue[Future[R | Undone]] = queue.SimpleQueue()

    def run(self, jobs: Iterator[tuple[K, JobFunction[R]]], at_once: int) -> None:
        while True:
            for job in itertools.islice(jobs, at_once - len(self._jobs)):
                self._submit(job)
            if not self._jobs:
                return
            with contextlib.suppress(queue.Empty):  # Windows sees Ctrl-C only between waits.
                self._collect(self._finished.get(timeout=_BETWEEN_LOOKS))

    def _submit(self, job: tuple[K, JobFunction[R]]) -> None:
        arguments: tuple[Any, ...] = job[1], self.is_last_try, _versions(), self._cancellation
        try:
            future: Future[R | Undone] = self._pool.submit(_on_a_worker, *arguments)
        except RuntimeError as error:  # The executor is broken, or has no thread to spare.
            future = Future()
            future.set_exception(error)
        self._jobs[future] = job
        future.add_done_callback(self._finished.put)

    def _collect(self, future: "Future[R | Undone]") -> None:
        job, result = self._jobs.pop(future), _result_of(future)
        if isinstance(result, Undone) and not self.is_last_try:
            self.failed.append(job)
        else:
            self._keep(job[0], result)

    def cancel(self) -> None:
        self._cancellation.set()
        begun = [future for future in self._jobs if not future.cancel()]
        if isinstance(self._pool, ThreadPoolExecutor):
            wait(begun)
        for future in filter(Future.done, begun):
            if not isinstance(result := _result_of(future), Undone):
                self._keep(self._jobs[future][0], result)


def _versions() -> str:
    """Describe the versions that a worker must share with us to run a pickled job."""
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    return f"Python {python} and othello-engine {__version__}"


def _on_a_worker(
    work: JobFunction[R], is_alone: bool, versions: str, cancellation: _Cancellation
) -> R | Undone:
    if versions != _versions():
        return Undone(f"a worker has {_versions()}, but it needs {versions}")
    token = _cancellation.set(cancellation)
    try:
        with watchdog:  # One for all of the job's processes.
            return _attempt(work, is_alone)
    finally:
        _cancellation.reset(token)


def _attempt(work: JobFunction[R], is_alone: bool) -> R | Undone:
    """Run a job, and turn any exception into `Undone`, so that it cannot end the other jobs."""
    try:
        return work(is_alone)
    except Exception as error:
        return _undone_by(error)


def _result_of(future: "Future[R | Undone]") -> R | Undone:
    if future.cancelled():
        return Undone("it was cancelled")
    return _undone_by(error) if (error := future.exception()) else future.result()


def _undone_by(error: BaseException) -> Undone:
    is_foreseen = isinstance(error, MachineError | OSError | ValueError | RuntimeError)
    return Undone((is_foreseen and str(error)) or repr(error))
