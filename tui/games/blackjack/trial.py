"""`paizhuo simulate blackjack`, with its options for the counter."""

from collections.abc import Mapping
from functools import partial
from typing import get_args

from msgspec.structs import replace

from rules.blackjack.house_rules import Rules
from rules.blackjack.ramp import FURTHEST_START, MOST_BANKROLL, Indices, Ramp
from rules.blackjack.survey import outlooks
from rules.game import Player, Seat
from rules.sums import Sums
from tui.games.blackjack import _
from tui.games.blackjack.kept_ramp import read_bets, takes
from tui.games.blackjack.ramp_words import ratios
from tui.live.trial import Details, Trial
from tui.text.layout import Row, clip, fold, safe
from tui.text.numbers import whole_number

_STARTS = {f"{at:{sign}}": at for at in range(-FURTHEST_START, FURTHEST_START + 1) for sign in "+-"}


def options() -> dict[str, tuple[str, str]]:
    return {
        "ramp": ("1,2,4,...", _("the counter's bets in units, at true counts of +1 or less, +2, and so on")),
        "start": ("COUNT", _("the true count of the ramp's first bet, if not +1; a bet of 0 sits out")),
        "indices": ("none|classic|all", _("the counter's index plays; classic is the 18 and the 4")),
        "bankroll": ("UNITS", _("give the counter's risk of ruin with so many units")),
    }


def trial(rules: Rules, players: tuple[Player, ...], given: Mapping[str, str]) -> Trial | str:
    from rules.blackjack.simulate import batches
    from tui.games.blackjack.odds import chosen_plays

    counters = [seat for seat, player in enumerate(players, 1) if player.kind == "counter"]
    if given and not counters:
        return _("--{option} is for the counter. Add --players counter.").format(option=next(iter(given)))
    ramp, bankroll = Ramp(unit=rules.min_bet), None
    for option, typed in given.items():
        if option == "ramp" and (bets := read_bets(typed)):
            ramp = replace(ramp, bets=bets)
        elif option == "start" and fold(typed) in _STARTS:
            ramp = replace(ramp, start=_STARTS[fold(typed)])
        elif option == "indices" and fold(typed) in get_args(Indices):
            ramp = replace(ramp, indices=fold(typed))
        elif option != "bankroll" or not (bankroll := whole_number(typed, MOST_BANKROLL)):
            return _refused(option, typed)
    if not ramp.is_sound:
        return _refused("ramp", given["ramp"])
    plays = chosen_plays(rules, ramp.indices if counters else "none")
    unit = _("units a round") if counters else _("bets a round")
    return Trial(
        batches(rules, players, ramp, plays), unit, partial(_details, rules, ramp, bankroll, counters)
    )


def _refused(option: str, typed: str) -> str:
    text = _("--{option} takes {wanted}, not “{typed}”.")
    return text.format(option=option, wanted=takes(option), typed=safe(clip(typed, 60)))


def _details(
    rules: Rules, ramp: Ramp, bankroll: int | None, counters: list[Seat], seat: Seat, sums: Sums
) -> Details:
    if seat not in counters:
        return {}, []
    found = outlooks(sums)
    outlook = found[0] if found else None
    fields = {
        "sd": sums.sd,
        "average_bet": sums.bets / sums.rounds,
        "n0": outlook and outlook.n0,
        "score": outlook and outlook.score,
    }
    if bankroll:
        fields["ruin"] = outlook and outlook.ruin(bankroll)
    rows = [Row(f"{sums.bets / sums.rounds:.3f}", lead="  " + _("Average bet"))]
    if found:
        rows.append(Row(f"{found[0].sd:.3f}", lead="  " + _("Standard deviation")))
        rows += [
            Row(f"{value}  ({interval})" if interval else value, lead=f"  {name}")
            for name, value, interval in ratios(found, bankroll)
        ]
    if max(ramp.bets) * ramp.unit > rules.max_bet:
        text = _("The table's maximum holds the bets to {units} units.")
        rows.append(Row(text.format(units=f"{rules.max_bet / ramp.unit:g}")))
    return fields, rows
