"""Slow work that must hold up neither the screen nor leaving it."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")


class Lane:
    """Runs one job at a time, on a thread. A job whose caller has given up before its turn is skipped, so a
    held arrow builds no backlog. A pool's threads would be waited for at exit; these are not."""

    def __init__(self) -> None:
        self._turn = threading.Lock()

    async def run(self, job: Callable[[], T]) -> T:
        result = Future[T]()

        def work() -> None:
            with self._turn:
                if result.set_running_or_notify_cancel():
                    try:
                        result.set_result(job())
                    except Exception as error:
                        result.set_exception(error)

        # A thread starts with an empty context, and so would not know the person's language.
        threading.Thread(target=copy_context().run, args=(work,), daemon=True).start()
        return await asyncio.wrap_future(result)
