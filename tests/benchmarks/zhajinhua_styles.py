"""A family of simple ways to play Zha Jin Hua, and a search for the one that does best against a bot.

python -m tests.benchmarks.zhajinhua_styles [--bot KIND] [--seats N] [--styles N] [--hands N] [--seed TEXT]
"""

import argparse
import statistics
from typing import NamedTuple

from rules.chance import Dice
from rules.game import Player
from rules.zhajinhua.bots import BOTS
from rules.zhajinhua.expert import drawn
from rules.zhajinhua.hands import percentile
from rules.zhajinhua.house_rules import Rules
from rules.zhajinhua.master import table_mix
from rules.zhajinhua.moves import AllIn, Call, Compare, Deal, Fold, Look, Raise
from rules.zhajinhua.simulate import finished_hands

STYLES = 32
STANDARD = Rules()


class Style(NamedTuple):
    """Like `limpet` and `lurker` with other numbers, but it may raise and bluff. Hands are percentiles."""

    blind_laps: int
    blind_laps_if_pressed: int
    looks_at_top: bool
    raises_blind: bool
    folds_below: float
    folds_if_pressed_below: float
    folds_at_top_below: float
    compares_below: float
    compares_if_calm_from_lap: int
    raises_above: float
    bluffs: float
    raises_by_steps: bool = False
    raises_from_lap: int = 1

    def __call__(self, view, legal, dice):
        if view.turn is None:
            return Deal()
        pressed, top = (
            any(view.seats[seat - 1].looked for seat in view.rivals),
            view.rung == view.rules.rungs[-1],
        )
        stay = Call() if Call() in legal else AllIn()
        raises = [move for move in legal if isinstance(move, Raise)] or [stay]
        lift = raises[0 if self.raises_by_steps else -1]
        if view.cards is None:
            if view.lap > (self.blind_laps_if_pressed if pressed else self.blind_laps) or (
                top and self.looks_at_top
            ):
                return Look() if Look() in legal else stay
            return lift if self.raises_blind else stay
        rank, fresh = percentile(view.rules, view.cards), view.me.last.move == "look"
        bar = self.folds_if_pressed_below if pressed else self.folds_below
        if rank < max(bar, self.folds_at_top_below * (top and fresh)):
            return lift if dice.random() < self.bluffs else Fold()
        if rank < self.compares_below and (pressed or view.lap >= self.compares_if_calm_from_lap):
            return dice.pick([move for move in legal if isinstance(move, Compare)] or [stay])
        return lift if rank > self.raises_above and view.lap >= self.raises_from_lap else stay


SETTINGS = Style(
    (0, 0, 1, 3, 6, 10),
    (0, 1, 2, 4),
    (False, True),
    (False, False, True),
    (0, 0.25, 0.4, 0.55),
    (0.3, 0.5, 0.65, 0.75, 0.83),
    (0, 0.5, 0.75, 0.9),
    (0.7, 0.85, 0.92, 0.95, 0.97),
    (2, 4, 11),
    (0.6, 0.8, 0.92, 1),
    (0, 0, 0.1, 0.3),
    (False, True),
    (1, 1, 3),
)

# Some extremes that a search seldom comes to.
ODDITIES = {
    "always blind": Style(99, 99, False, False, 0, 0, 0, 0, 99, 1, 0),
    "blind maniac": Style(99, 99, False, True, 0, 0, 0, 0, 99, 0, 0),
    "seen maniac": Style(0, 0, False, False, 0, 0, 0, 0, 99, 0, 0),
    "looks and calls": Style(0, 0, False, False, 0, 0, 0, 0, 99, 1, 0),
    "min-raiser": Style(1, 1, True, True, 0.4, 0.65, 0.75, 0.92, 4, 0.6, 0.1, raises_by_steps=True),
    "trapper": Style(0, 0, False, False, 0.55, 0.75, 0.83, 0.92, 11, 0.92, 0, raises_from_lap=4),
    "late looker": Style(6, 4, False, False, 0.25, 0.65, 0.65, 0.92, 11, 0.6, 0.3),
    "quick to compare": Style(0, 0, False, False, 0.55, 0.75, 0.75, 0.97, 2, 0.97, 0),
}


def switcher(view, legal, dice):
    """Loses on purpose for 100 hands in each 500, and then plays to beat what the expert has learned."""
    return BOTS["caller" if view.hand % 500 < 100 else "limpet"](view, legal, dice)


def hustler(view, legal, dice):
    """Reads the master's account: it folds until the master exploits, and then plays as the table does."""
    if view.turn is None:
        return Deal()
    if any(view.accounts[seat - 1].may_exploit(view.rules) for seat in view.rivals):
        return drawn(table_mix(view, legal) or {Fold(): 1}, dice)
    return Fold() if view.hand % 1000 < 200 else BOTS["lurker"](view, legal, dice)


BOTS |= ODDITIES | {"switcher": switcher, "hustler": hustler}


def winnings(kinds, seed, hands, batch=None, rules=STANDARD):
    """What seat 1 wins, in antes a hand, and its 95% interval. The winner deals, and what the table has
    learned is kept throughout, or wiped after each `batch` of hands."""
    players, batch = tuple(map(Player, kinds)), min(batch or hands, hands)
    nets = [
        state.seats[0].net
        for i in range(hands // batch)
        for state in finished_hands(rules, players, seed, i, batch, winner_deals=True)
    ]
    return statistics.fmean(nets), 1.96 * statistics.stdev(nets) / len(nets) ** 0.5


def search(bots, seed, styles, hands):
    """The best of some random styles, and what it wins on cards that had no part in choosing it.

    The better half goes on to a trial twice as long, until one is left.
    """

    def trial(style, seed, hands):
        BOTS["style"] = style
        return winnings(("style", *bots), seed, hands)

    dice, length = Dice(seed, "styles"), 500
    field = [Style(*map(dice.pick, SETTINGS)) for _ in range(styles)]
    while len(field) > 1:
        field = sorted(field, key=lambda style: trial(style, f"{seed}/{length}", length))[len(field) // 2 :]
        length = min(2 * length, hands)
    return field[0], *trial(field[0], seed, hands)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="expert")
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--styles", type=int, default=STYLES)
    parser.add_argument("--hands", type=int, default=20_000)
    parser.add_argument("--seed", default="benchmark")
    args = parser.parse_args()
    style, mean, margin = search([args.bot] * (args.seats - 1), args.seed, args.styles, args.hands)
    print(f"{style}\nwins {mean:.2f} ± {margin:.2f} antes a hand from {args.seats - 1} {args.bot}")


if __name__ == "__main__":
    main()
