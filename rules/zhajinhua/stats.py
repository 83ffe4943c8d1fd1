"""Zha Jin Hua's statistics: winnings in chips, and the cost of a mistake in antes."""

from collections import defaultdict

from rules.game import HUMAN, Player
from rules.moves import Legal, Move
from rules.stats import Counted, Grade, Moment, Result, opponent_key
from rules.zhajinhua import coach
from rules.zhajinhua import events as e
from rules.zhajinhua.purses import numbered
from rules.zhajinhua.view import View

# The expert's values are estimates, so a move that it rates within this many antes of its own is no mistake.
CLOSE_ENOUGH = 0.25


def count(moment: Moment[View]) -> Counted:
    me = moment.seat
    ended = moment.find(e.HandEnded)
    if ended is None:
        return Counted()
    pot = sum(event.chips for event in moment.events if isinstance(event, e.PotWon))
    if not moment.before.seats[me - 1].held:
        # Friends play on, and their pots are still worth finding.
        return Counted(result=Result(0, pot, moment.after.seats[me - 1].chips))
    net, how = ended.net[me - 1], "blind" if me in ended.blind else "seen"
    counts: dict[str, float] = defaultdict(float)
    counts.update({"hands": 1, "net": net, "won": me in ended.winners})
    counts.update({f"{how}_hands": 1, f"{how}_net": net, f"{how}_won": me in ended.winners})
    # What the winners gained came from the losers, from each in proportion to their loss.
    moved = sum(gain for gain in ended.net if gain > 0)
    for seat, (player, theirs) in enumerate(zip(numbered(moment.players), ended.net, strict=True), 1):
        number = player.number or (seat if player == Player(HUMAN) else 0)
        if seat != me and moment.before.seats[seat - 1].held:
            share = net * abs(theirs) / moved if net * theirs < 0 else 0
            # Against all the bots of a kind, and with this very player.
            for key in (
                f"against:{opponent_key(player)}",
                f"with:{number}:{player.kind}:{player.name}",
            ):
                counts[f"hands_{key}"] = 1
                counts[f"net_{key}"] += share
    return Counted(counts, Result(net, pot, moment.after.seats[me - 1].chips))


def grade(view: View, legal: Legal, move: Move) -> Grade | None:
    verdict = coach.verdict(view, legal, move)
    if verdict is None:
        return None
    antes = verdict.cost or 0.0
    return Grade(verdict, antes if antes > CLOSE_ENOUGH else 0.0)
