"""Two players who learn: the master, who fills the table, and an exploiter, who looks for its faults."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np

from rules.zhajinhua.general_table import BUCKETS, KEY_BYTES, PAGES
from rules.zhajinhua.house_rules import MOST_SEATS
from rules.zhajinhua.summary import CHOICES
from scripts.zhajinhua.rows import add_row, new_tables
from scripts.zhajinhua.walk import Manner, new_walk, walk_hands

MASTER, EXPLOITER = 0, 1
# The root of a chance is rounded to whole parts of this many.
PARTS = 20
FEWEST_VISITS = 30
ROW_ARRAYS = ("keys", "policy", "played", "won", "visits")
LEARNING = Manner()


class Trainer:
    def __init__(self, thresholds, seed):
        self.tables, self.rng, self._walk = new_tables(thresholds), np.random.default_rng(seed), new_walk()

    def walk(self, hands, learner, rival=MASTER, wandering=0.0, manner=LEARNING):
        """The learner takes a random seat among masters, and `rival` another. Gives what each hand was worth.

        In a `wandering` share of the hands, the learner starts some way in.
        """
        rng, count, seats = self.rng, len(hands), hands["seats"]
        me, owners = rng.integers(seats), np.full((count, MOST_SEATS), MASTER)
        owners[np.arange(count), (me + rng.integers(1, seats)) % seats] = rival
        owners[np.arange(count), me] = learner
        moves_first = (rng.random(count) < wandering) * rng.geometric(1 / (3 * seats))
        results = np.zeros(count)
        walk_hands(
            self.tables, self._walk, manner, hands, owners, me, moves_first, rng.integers(2**31), results
        )
        return results

    def rows(self, name, owner):
        return getattr(self.tables, name)[owner, : self.tables.size[owner]]

    def average(self, owner):
        """The chance of each choice in all of a player's play, which settles where its policy may swing."""
        played, policy = self.rows("played", owner), self.rows("policy", owner)
        # The present policy speaks for the buckets that have never come to a row.
        chances = played + 1e-6 * played.sum(axis=1).max(axis=1)[:, None, None] * policy + 1e-30 * policy
        blind = (policy == policy[:, :, :1]).all(axis=(1, 2))
        chances[blind] = chances[blind].sum(axis=2, keepdims=True)
        return chances / (chances.sum(axis=1, keepdims=True) + np.float32(1e-37))

    def table(self):
        """The master's file. A row that has hardly been learned is left out, and the expert plays there."""
        kept = self.rows("visits", MASTER) >= FEWEST_VISITS
        return packed(self.rows("keys", MASTER)[kept], self.average(MASTER)[kept])

    def set_policy(self, owner, keys, policy):
        """Gives a player these rows, and no others."""
        for name in ROW_ARRAYS:
            self.rows(name, owner)[:] = 0
        self.tables.index[owner] = self.tables.wanted[owner] = 0
        self.tables.size[owner] = 1
        for key in keys:
            add_row(self.tables, owner, key)
        self.rows("policy", owner)[1:] = policy

    def fork(self):
        """The exploiter starts again from what the master knows, but is quick to change its mind."""
        visits = self.rows("visits", MASTER)
        share = np.minimum(visits, 20) / (visits + np.float32(1e-9))
        self.set_policy(EXPLOITER, self.rows("keys", MASTER)[1:], self.rows("policy", MASTER)[1:])
        self.rows("visits", EXPLOITER)[:] = share * visits
        self.rows("won", EXPLOITER)[:] = share[:, None, None] * self.rows("won", MASTER)

    def save(self, path):
        rows = {f"{name}{owner}": self.rows(name, owner) for name in ROW_ARRAYS for owner in (0, 1)}
        np.savez(path, wanted=self.tables.wanted, **rows)

    def load(self, path):
        with np.load(path) as saved:
            for owner in (0, 1):
                self.set_policy(owner, saved[f"keys{owner}"][1:], 0)
                for name in ROW_ARRAYS:
                    self.rows(name, owner)[:] = saved[f"{name}{owner}"]
            self.tables.wanted[:] = saved["wanted"]


def packed(keys, chances):
    """The file that `general_table` reads."""
    rows = np.rint(PARTS * np.sqrt(chances)).astype(np.uint8).reshape(len(keys), CHOICES * BUCKETS)
    records = np.hstack([keys.astype(">u8").view(np.uint8).reshape(-1, 8)[:, -KEY_BYTES:], rows])
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for page in range(PAGES):
            archive.writestr(ZipInfo(str(page)), records[keys % PAGES == page].tobytes(), ZIP_DEFLATED, 9)
    return file.getvalue()
