"""`simulate`: bots play through the real rules, on every core, with nothing saved."""

import math
import os
import re
import secrets
import signal
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Iterator
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from itertools import islice
from multiprocessing import active_children, parent_process
from threading import Thread
from typing import Any, NamedTuple

from rules.game import Player, Simulation
from rules.house_rules import Rules
from saves.names import as_seed, bad_name
from tui.cli import arguments
from tui.cli.output import Failure, Mistake, accepted
from tui.cli.progress import progress_bar
from tui.games.catalogue import GAMES
from tui.live.order import bad_seating
from tui.text.language import _
from tui.text.layout import Report, Row, fold
from tui.text.notation import amount

MOST_ROUNDS = 1_000_000_000
Z_95 = 1.959964
_QUEUED_A_CORE = 4
# ProcessPoolExecutor refuses more workers there.
_MOST_ON_WINDOWS = 61


class Batch(NamedTuple):
    """A job's size is the game's to fix, so that a seed gives the same result on any number of cores."""

    game: str
    rules: Rules
    players: tuple[Player, ...]
    seed: str
    number: int
    rounds: int


class Sums(NamedTuple):
    rounds: int = 0
    total: float = 0.0
    squares: float = 0.0

    @property
    def mean(self) -> float:
        return self.total / self.rounds

    @property
    def ci95(self) -> float | None:
        """Half the width of the interval. One round has none."""
        spread = max(self.squares - self.total * self.mean, 0)
        return Z_95 * math.sqrt(spread / (self.rounds - 1) / self.rounds) if self.rounds > 1 else None


def simulate(args: Namespace) -> Report:
    plugin = arguments.plugin_of(args)
    if not plugin.simulated:
        choices = [game for game in GAMES if GAMES.plugin(game).simulated]
        raise Mistake(arguments.no_such(_("{typed} has no bots. Choose from {choices}."), args.word, choices))
    players = arguments.players_of(
        ",".join(plugin.simulated.players) if args.players is None else args.players
    )
    accepted(bad_seating(plugin.game, players, tuple(plugin.game.bots)))
    seed = secrets.token_hex(8) if args.seed is None else as_seed(args.seed)
    accepted(bad_name(seed))
    rules, rounds = arguments.rules_of(args, plugin), _rounds(args.rounds)
    seats = measure(Batch(plugin.game.name, rules, players, seed, 0, rounds))
    title = _("{rounds} played, seed {seed}.").format(rounds=amount(rounds), seed=seed)
    rows = [
        Row(title),
        Row(_("Net result in {unit}, with 95% intervals:").format(unit=plugin.simulated.unit())),
    ]
    results = []
    for seat, (player, sums) in enumerate(zip(players, seats, strict=True), 1):
        interval = f" ± {sums.ci95:.4f}" if sums.ci95 else "  " + _("(no interval: no two results differed)")
        rows.append(Row(f"{sums.mean:+.4f}{interval}", lead=f"  {seat}  {player.kind}"))
        results.append({"player": player.kind, "mean": sums.mean, "ci95": sums.ci95})
    return Report({"rounds": rounds, "seed": seed, "seats": results}, rows)


def _rounds(typed: str | None) -> int:
    digits = re.sub(r"[,_](?=\d{3}(?!\d))", "", fold(typed or ""))
    if not re.fullmatch(r"\d{1,10}", digits) or not 1 <= int(digits) <= MOST_ROUNDS:
        raise Mistake(_("Give --rounds a whole number from 1 to {most}.").format(most=amount(MOST_ROUNDS)))
    return int(digits)


def measure(whole: Batch) -> list[Sums]:
    """Each seat's results over all of `whole`."""
    seats = [Sums()] * len(whole.players)
    with progress_bar() as show:
        for batch in _on_every_core(whole):
            seats = [
                Sums(a.rounds + b.rounds, a.total + b.total, a.squares + b.squares)
                for a, b in zip(seats, batch, strict=True)
            ]
            show(seats[0].rounds / whole.rounds)
    return seats


def _on_every_core(whole: Batch) -> Iterator[list[Sums]]:
    size = _simulation(whole.game).batch
    starts = range(0, whole.rounds, size)
    batches = (whole._replace(number=n, rounds=min(size, whole.rounds - at)) for n, at in enumerate(starts))
    cores = min(len(starts), _cores())
    if cores == 1:
        yield from map(_play, batches)
        return
    others = set(active_children())
    with ProcessPoolExecutor(cores, initializer=_serve) as pool:
        try:
            # `pool.map` would queue every batch at once, and a long run has millions.
            queued = deque(pool.submit(_play, batch) for batch in islice(batches, _QUEUED_A_CORE * cores))
            while queued:
                yield queued.popleft().result()
                queued.extend(pool.submit(_play, batch) for batch in islice(batches, 1))
        except BrokenProcessPool:
            words = _("A worker process was ended, perhaps for lack of memory, so there is no result.")
            raise Failure(words) from None
        except BaseException:  # Such as Ctrl+C. Leaving the pool would wait for all that is queued.
            for worker in set(active_children()) - others:
                worker.terminate()
            raise


def _cores() -> int:
    """Those that this process may run on, which `taskset` or a container can make fewer than there are."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count


def _simulation(game: str) -> Simulation[Any]:
    load = GAMES.plugin(game).game.simulation
    assert load
    return load()


def _serve() -> None:
    """Ctrl+C is the parent's to handle, and a worker ends with its parent, however that ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    Thread(target=follow, daemon=True).start()


def _play(batch: Batch) -> list[Sums]:
    rounds = _simulation(batch.game).play_out(*batch[1:])
    return [Sums(len(nets), sum(nets), sum(n * n for n in nets)) for nets in zip(*rounds, strict=True)]
