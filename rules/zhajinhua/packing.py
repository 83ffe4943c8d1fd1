"""Between the solver's arrays and the pages of `solved_table`."""

from collections.abc import Callable
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np

from rules.zhajinhua.solved_table import HISTORIES_A_PAGE, page_name
from rules.zhajinhua.solver import Strategy, reach, shares
from rules.zhajinhua.tree import Stage, tree

# The root of a chance is rounded to whole parts of this many. More would play no better, and take more room.
PARTS = 50


def packed(strategy: Strategy) -> bytes:
    """Most histories never come about with most hands. Those are left as zeros, which take no room."""
    parts = {stage: np.rint(PARTS * np.sqrt(chances)) for stage, chances in strategy.items()}
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for player in (0, 1):
            for stage, chances in reach(1 - player, lambda stage: shares(parts[stage] ** 2)).items():
                if stage.player == player:
                    table = (parts[stage] * chances.any(axis=0)).astype(np.uint8)
                    for name, histories in _pages(stage).items():
                        archive.writestr(ZipInfo(name), table[:, histories].tobytes(), ZIP_DEFLATED, 9)
    return file.getvalue()


def unpacked(read: Callable[[str], bytes]) -> Strategy:
    """The strategy in an archive, given how to read a page of it."""
    strategy = {}
    for stage in tree().sizes:
        shape = len(stage.choices), -1, stage.buckets
        pages = [np.frombuffer(read(name), np.uint8).reshape(shape) for name in _pages(stage)]
        strategy[stage] = shares(np.concatenate(pages, axis=1).astype(np.float32) ** 2)
    return strategy


def _pages(stage: Stage) -> dict[str, slice]:
    firsts = range(0, tree().sizes[stage], HISTORIES_A_PAGE)
    return {page_name(stage, number): slice(i, i + HISTORIES_A_PAGE) for number, i in enumerate(firsts)}
