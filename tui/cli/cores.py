"""Jobs on several cores.

Where processes are spawned, as on Windows and macOS, each worker imports this module. So it imports little.
"""

import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures.process import ProcessPoolExecutor
from contextlib import contextmanager
from itertools import islice
from multiprocessing import active_children, parent_process
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")

_QUEUED_A_CORE = 4
# In a worker, what it does with each job. That may hold large tables, so it is sent only once.
_work: Callable[[int], Any]


def in_parallel(work: Callable[[int], T], jobs: Sequence[int], most: int) -> Generator[T, None, None]:
    """The results in the order of the jobs, from a worker on each core, but no more than `most`."""
    workers, waiting = min(len(jobs), cores(), most), iter(jobs)
    if workers == 1:
        yield from map(work, jobs)
        return
    others = set(active_children())
    # As bytes, so that the next worker need not wait while this one imports what the work needs.
    with ProcessPoolExecutor(workers, initializer=_serve, initargs=(pickle.dumps(work),)) as pool:
        try:
            # `pool.map` would queue every job at once, and a long run has millions.
            with _ctrl_c_held():
                queued = deque(pool.submit(_do, job) for job in islice(waiting, _QUEUED_A_CORE * workers))
            while queued:
                yield queued.popleft().result()
                queued.extend(pool.submit(_do, job) for job in islice(waiting, 1))
        except BaseException:  # Such as Ctrl+C. Leaving the pool would wait for all that is queued.
            for worker in set(active_children()) - others:
                worker.terminate()
            raise


def cores() -> int:
    """Those that this process may run on, which `taskset` or a container can make fewer than there are."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Workers inherit this, so none prints a traceback for a Ctrl+C that comes while it is starting."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(work: bytes) -> None:
    """Ctrl+C is the parent's to handle, and a worker ends with its parent, however that ends."""
    global _work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _work = pickle.loads(work)

    def follow() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    Thread(target=follow, daemon=True).start()


def _do(job: int) -> Any:
    return _work(job)
