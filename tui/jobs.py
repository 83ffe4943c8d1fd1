"""Work that must not hold up the screen."""

import threading
from collections.abc import Callable


class Jobs:
    """One thread for each kind of job. While it is busy only the newest request waits, so holding a key
    down never builds a queue. The threads are daemons: leaving never waits for a coach to finish."""

    def __init__(self, on_error: Callable[[Exception], object]) -> None:
        self._on_error = on_error
        self._lock = threading.Lock()
        self._waiting: dict[str, Callable[[], None] | None] = {}

    def submit(self, kind: str, job: Callable[[], None]) -> None:
        with self._lock:
            idle = kind not in self._waiting
            self._waiting[kind] = job
        if idle:
            threading.Thread(target=self._work, args=(kind,), name=kind, daemon=True).start()

    def _work(self, kind: str) -> None:
        while job := self._take(kind):
            try:
                job()
            except Exception as error:
                self._on_error(error)

    def _take(self, kind: str) -> Callable[[], None] | None:
        with self._lock:
            job = self._waiting.pop(kind)
            if job:
                self._waiting[kind] = None
            return job
