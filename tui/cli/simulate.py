"""`simulate`: bots play on several cores, with nothing saved."""

import secrets
from argparse import Namespace
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from functools import partial
from multiprocessing import get_start_method

from rules.game import Player
from rules.house_rules import Rules
from rules.names import as_seed, bad_name
from rules.sums import Batches, Sums, summed
from tui.cli import arguments
from tui.cli.cores import in_parallel
from tui.cli.output import Failure, Mistake, accepted
from tui.cli.progress import progress_bar
from tui.games.catalogue import GAMES
from tui.live.order import bad_seating
from tui.live.plugin import AnyPlugin
from tui.live.trial import Trial
from tui.text.language import _
from tui.text.layout import Report, Row
from tui.text.notation import amount
from tui.text.numbers import whole_number

MOST_ROUNDS = 1_000_000_000
# The bots that remember what they have worked out.
_THINKERS = {"perfect", "master", "expert"}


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
    with progress_bar() as show:
        trial = _trial(plugin, rules, players, args)
        seats = measure(trial.batches, seed, rounds, most_workers(players), show)
    title = _("{rounds} played, seed {seed}.").format(rounds=amount(rounds), seed=seed)
    rows = [Row(title), Row(_("Net result in {unit}, with 95% intervals:").format(unit=trial.unit))]
    results, details = [], []
    for seat, (player, sums) in enumerate(zip(players, seats, strict=True), 1):
        interval = f" ± {sums.ci95:.4f}" if sums.ci95 else "  " + _("(no interval: no two results differed)")
        rows.append(Row(f"{sums.mean:+.4f}{interval}", lead=f"  {seat}  {player.kind}"))
        fields, more = trial.details(seat, sums)
        results.append({"player": player.kind, "mean": sums.mean, "ci95": sums.ci95, **fields})
        details += [Row(), Row(f"{seat}  {player.kind}"), *more] if more else []
    return Report({"rounds": rounds, "seed": seed, "seats": results}, rows + details)


def _trial(plugin: AnyPlugin, rules: Rules, players: tuple[Player, ...], args: Namespace) -> Trial:
    simulated, load = plugin.simulated, plugin.game.simulation
    assert simulated
    if not simulated.trial:
        assert load
        size, play_out = load()
        return Trial(Batches(size, partial(summed, partial(play_out, rules, players))), simulated.unit())
    given = {name: value for name in simulated.options() if (value := getattr(args, name)) is not None}
    trial = simulated.trial(rules, players, given)
    if isinstance(trial, str):
        raise Mistake(trial)
    return trial


def _rounds(typed: str | None) -> int:
    if not (rounds := whole_number(typed or "", MOST_ROUNDS)):
        raise Mistake(_("Give --rounds a whole number from 1 to {most}.").format(most=amount(MOST_ROUNDS)))
    return rounds


def most_workers(players: tuple[Player, ...]) -> int:
    """As many as keep the whole program under 200 MB, of which this process takes up to 50.

    A worker takes up to 70 MB with a bot that thinks. Otherwise it takes 30, or half that if it is forked.
    """
    if any(player.kind in _THINKERS for player in players):
        return 2
    return 8 if get_start_method() == "fork" else 4


def measure(
    batches: Batches, seed: str, rounds: int, workers: int, show: Callable[[float], None]
) -> list[Sums]:
    """Each seat's results. `show` is told the share that is done."""
    seats: list[Sums] = []
    results = in_parallel(partial(batches.starting_at, seed, rounds), range(0, rounds, batches.size), workers)
    try:
        with closing(results):
            for batch in results:
                seats = list(map(Sums.plus, seats, batch)) if seats else batch
                show(seats[0].rounds / rounds)
    except BrokenProcessPool:
        words = _("A worker process was ended, perhaps for lack of memory, so there is no result.")
        raise Failure(words) from None
    return seats
