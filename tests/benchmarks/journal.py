"""The journal's first page, with ten readings and with ten years of them.

    python -m tests.benchmarks.journal

The time runs from the key that opens the journal until a page of readings has been rendered. It is the
processor time of the screen's thread, so that other work on the machine does not count.
"""

import asyncio
import os
import shutil
import tempfile
import time
from statistics import median
from unittest import mock

from saves import paths
from tests.store import STORE
from tests.tui.driving import at, card_room
from tests.tui.games.tarot.readings import keep
from tui.games.tarot.journal import Journal

FEW, MANY, RUNS, TARGET = 10, 3650, 7, 1.5


async def first_page(count, *, cold):
    STORE.entries()
    async with at(card_room()) as you:
        if cold:
            shutil.rmtree(paths.cache())
        start = time.thread_time()
        await you.app.push_screen(journal := Journal())
        while f"Question {count - 8}" not in you.sees:
            await asyncio.sleep(0)
        first = time.thread_time() - start
        start = time.process_time()
        while len(journal.entries) < count:
            await asyncio.sleep(0.01)
        return first, time.process_time() - start


def main():
    with tempfile.TemporaryDirectory() as folder, mock.patch("os.fsync"):
        for count in (FEW, MANY):
            os.environ["PAIZHUO_HOME"] = f"{folder}/{count}"
            for number in range(count):
                keep(f"Question {number}", note="A few lines about what the cards brought to mind. " * 4)
        for cold in (False, True):
            times = {FEW: [], MANY: []}
            for _ in range(RUNS):
                for count in times:
                    os.environ["PAIZHUO_HOME"] = f"{folder}/{count}"
                    times[count].append(asyncio.run(first_page(count, cold=cold)))
            few, many = (median(first for first, _ in times[count]) for count in times)
            rest = median(rest for _, rest in times[MANY])
            print(
                f"{'cold' if cold else 'warm'} cache: {few * 1000:.0f} ms for {FEW}, {many * 1000:.0f} ms "
                f"for {MANY:,}: {many / few:.2f} times (target {TARGET}); all are listed {rest:.2f} s later"
            )


if __name__ == "__main__":
    main()
