"""The player's own bet ramp: its file, and what the coach says of a bet."""

import os
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress

import msgspec

from rules.blackjack.house_rules import MOST_CHIPS
from rules.blackjack.moves import Bet, SitOut
from rules.blackjack.ramp import (
    FURTHEST_START,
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
from tui.games.blackjack.narration import bets_text, count_text, move_name
from tui.live.profile import Profile
from tui.text import messages
from tui.text.layout import Row, clip, fold, safe
from tui.text.notation import amount
from tui.text.numbers import whole_number

_NAME = "blackjack-ramp"
# The bets are the one line that a file must have. They go last, so that a file cut short is never misread.
_File = msgspec.defstruct("_File", sorted(Ramp.__struct_fields__, key=lambda key: key == "bets"))


def kept_ramp(profile: Profile | None = None) -> Ramp | None:
    """The ramp to grade bets by, if there is one. Of a broken file, `trouble_rows` tells."""
    with suppress(Problem):
        if (ramp := load(profile)) and ramp.graded:
            return ramp
    return None


def trouble_rows(profile: Profile | None = None) -> list[Row]:
    """That the file is broken, and how. Nothing if it is not."""
    try:
        load(profile)
    except Problem as problem:
        said = _("Your ramp's file cannot be read, so your bets are not graded.")
        return [Row(said, "bad"), Row(messages.trouble(problem), "dim")]
    return []


def load(profile: Profile | None = None) -> Ramp | None:
    """None if nothing was kept yet. People edit the file, so case and full-width signs are let pass."""
    path = paths.data() / f"{_NAME}.toml"
    # The host's file is none of a guest's business.
    if (profile and profile.is_guest) or not os.path.lexists(path):
        return None
    fields = disk.parse(unicodedata.normalize("NFKC", disk.read_text(path)).lower(), path)
    if isinstance(typed := fields.get("bets"), str):
        fields["bets"] = read_bets(typed)
    for key, value in fields.items():
        if key not in Ramp.__struct_fields__:
            unknown = _("“{key}” is none of {choices}")
            choices = ", ".join(Ramp.__struct_fields__)
            raise Problem("bad-value", path, unknown.format(key=safe(clip(key, 40)), choices=choices))
        try:
            msgspec.convert({key: value}, Ramp, strict=False)
        except msgspec.ValidationError as error:
            raise Problem("bad-value", path, f"{key}: {takes(key)}") from error
    ramp = msgspec.convert(fields, Ramp, strict=False)
    if "bets" not in fields or not ramp.is_sound:
        raise Problem("bad-value", path, f"bets: {takes('bets')}")
    return ramp


def read_bets(typed: str) -> tuple[int, ...] | None:
    """
    >>> read_bets("１，２、4 8,"), read_bets("1,,2"), read_bets("0,2"), read_bets("1-12")
    ((1, 2, 4, 8), None, (0, 2), None)
    """
    words = re.split(r" ?[,、] ?| ", fold(typed).strip("[], "))
    bets = [bet for word in words if (bet := whole_number(word, MOST_UNITS, least=0)) is not None]
    return tuple(bets) if len(bets) == len(words) else None


async def keep(profile: Profile, latest: Callable[[], Ramp]) -> None:
    """A held arrow makes changes faster than a disk takes them, so each write is of the latest ramp."""

    def write() -> None:
        with suppress(Problem):
            if load() == latest():
                return
        notebook.store(_NAME, _File(**msgspec.structs.asdict(latest())))

    await profile.write(write)


def takes(key: str) -> str:
    """What a field of the file may hold, or an option of the simulator."""
    if example := {"bets": "[1, 2, 4, 8, 12]", "ramp": "1,2,4,8,12"}.get(key):
        text = _(
            "whole numbers from 0 to {most}, not all 0, for true counts up to +{last}, such as {example}"
        )
        return text.format(last=MOST_STEPS, most=amount(MOST_UNITS), example=example)
    if key == "start":
        return _("a true count from -{most} to +{most}").format(most=FURTHEST_START)
    if most := {"unit": MOST_CHIPS, "bankroll": MOST_BANKROLL}.get(key):
        return _("a whole number from 1 to {most}").format(most=amount(most))
    return '"none", "classic", "all"' if key == "indices" else "true, false"


def bet_text(chips: int) -> str:
    return amount(chips) if chips else move_name(SitOut)


def ramp_rows(ramp: Ramp | None, view: View, legal: Legal) -> list[Row]:
    """Before a bet: what the ramp says. It gives the count away."""
    if not (ramp and view.rules.penetration and choice(legal, Bet)):
        return []
    text = _("Your ramp at {count}:").format(count=count_text(betting_count(view)))
    return [Row(text, right=bet_text(ramp_bet(ramp, view, legal)))]


def bet_rows(ramp: Ramp, view: View, legal: Legal, move: Move) -> list[Row]:
    """The verdict on a bet that left the ramp. There is none on any other move."""
    verdict = bet_verdict(ramp, view, legal, move)
    if not (verdict and isinstance(move, Bet)) or verdict.best == move:
        return []
    wanted = verdict.best.stakes if isinstance(verdict.best, Bet) else (0,)
    over = max(move.stakes) > ramp_bet(ramp, view, legal)
    why = (
        _("That risks more than your ramp allows at this count.")
        if over
        else _("A ramp wins only if its bets rise with the count.")
        if wanted[0] > max(ramp.least * ramp.unit, view.rules.min_bet)
        else _("That is less than your ramp's smallest bet.")
    )
    return [
        Row(
            _("A bet at true count {count}").format(count=count_text(betting_count(view))),
            "bad",
            "✗",
            bold=True,
        ),
        Row(_("You bet"), "dim", right=bets_text(move.stakes)),
        Row(_("Your ramp says"), "accent", right=" + ".join(map(bet_text, wanted)), bold=True),
        Row(why),
    ]
