"""The player's own bet ramp: its file, and what the coach says of a bet."""

import os
import unicodedata
from collections.abc import Callable
from contextlib import suppress

import msgspec

from rules.blackjack.house_rules import MOST_CHIPS
from rules.blackjack.moves import Bet
from rules.blackjack.ramp import (
    MOST_BANKROLL,
    MOST_STEPS,
    MOST_UNITS,
    Ramp,
    bet_verdict,
    betting_count,
    ramp_bet,
)
from rules.blackjack.view import View
from rules.moves import Legal, Move, choice
from saves import disk, notebook, paths
from saves.problem import Problem
from tui.games.blackjack import _
from tui.live.profile import Profile
from tui.text.layout import Row, clip, safe
from tui.text.notation import amount

_NAME = "blackjack-ramp"


def kept_ramp(profile: Profile | None = None) -> Ramp | None:
    """The ramp to grade bets by, if there is one. What is wrong with a broken file, the ramp's page tells."""
    with suppress(Problem):
        if (ramp := load(profile)) and ramp.graded:
            return ramp
    return None


def load(profile: Profile | None = None) -> Ramp | None:
    """None if nothing was kept yet. People edit the file, so case and full-width signs are let pass."""
    path = paths.data() / f"{_NAME}.toml"
    # The host's file is none of a guest's business.
    if (profile and profile.is_guest) or not os.path.lexists(path):
        return None
    fields = disk.parse(unicodedata.normalize("NFKC", disk.read_text(path)).lower(), path)
    for key, value in fields.items():
        if key not in Ramp.__struct_fields__:
            unknown = _("“{key}” is none of {choices}")
            choices = ", ".join(Ramp.__struct_fields__)
            raise Problem("bad-value", path, unknown.format(key=safe(clip(key, 40)), choices=choices))
        try:
            msgspec.convert({key: value}, Ramp, strict=False)
        except msgspec.ValidationError as error:
            raise Problem("bad-value", path, f"{key}: {takes(key)}") from error
    if "bets" not in fields:
        raise Problem("bad-value", path, f"bets: {takes('bets')}")
    return msgspec.convert(fields, Ramp, strict=False)


async def keep(profile: Profile, latest: Callable[[], Ramp]) -> None:
    """A held arrow makes changes faster than a disk takes them, so each write is of the latest ramp."""

    def write() -> None:
        with suppress(Problem):
            if load() == latest():
                return
        notebook.store(_NAME, latest())

    await profile.write(write)


def takes(key: str) -> str:
    """What a field of the ramp may hold."""
    if key == "bets":
        text = _("up to {steps} whole numbers from 1 to {most}, such as 1,2,4,8,12")
        return text.format(steps=MOST_STEPS, most=amount(MOST_UNITS))
    if most := {"unit": MOST_CHIPS, "bankroll": MOST_BANKROLL}.get(key):
        return _("a whole number from 1 to {most}").format(most=amount(most))
    return '"none", "classic", "all"' if key == "indices" else "true, false"


def signed(count: int) -> str:
    return amount(count, signed=True)


def ramp_rows(ramp: Ramp | None, view: View, legal: Legal) -> list[Row]:
    """Before a bet: what the ramp says. It gives the count away."""
    if not (ramp and view.rules.penetration and choice(legal, Bet)):
        return []
    text = _("Your ramp at {count}").format(count=signed(betting_count(view)))
    return [Row(text, right=amount(ramp_bet(ramp, view, legal)))]


def bet_rows(ramp: Ramp, view: View, legal: Legal, move: Move) -> list[Row]:
    """The verdict on a bet that left the ramp. There is none on any other move."""
    verdict = bet_verdict(ramp, view, legal, move)
    if not (verdict and isinstance(move, Bet) and isinstance(verdict.best, Bet)) or verdict.best == move:
        return []
    over = max(move.stakes) > ramp_bet(ramp, view, legal)
    why = (
        _("That risks more than your ramp allows at this count.")
        if over
        else _("A ramp wins only if its bets rise with the count.")
        if verdict.best.chips > ramp.within_limits(view.rules, 0)
        else _("That is less than your ramp's smallest bet.")
    )
    return [
        Row(
            _("A bet at true count {count}").format(count=signed(betting_count(view))), "bad", "✗", bold=True
        ),
        Row(_("You bet"), "dim", right=" + ".join(map(amount, move.stakes))),
        Row(_("Your ramp says"), "accent", right=" + ".join(map(amount, verdict.best.stakes)), bold=True),
        Row(why),
    ]
