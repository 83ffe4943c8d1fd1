"""The coach's figures in words: beside the table, and for `paizhuo odds duel`."""

from collections.abc import Mapping

from rules.duel import coach
from rules.duel.cards import parse_cards
from rules.duel.house import Rules
from rules.duel.rounds import ROLES
from rules.duel.view import View
from rules.refusal import Refusal
from tui.duel import _, narration
from tui.duel.sides import chooser, role_name
from tui.host import Report, Seating
from tui.text import Row, clip, heading, pad, width


def signed(value: float) -> str:
    """
    >>> signed(0.14155), signed(-1e-9)
    ('+0.142', '0.000')
    """
    return f"{value:+.3f}" if round(value, 3) else "0.000"


def cost_text(cost: float) -> str:
    """A mistake never reads as costing nothing.

    >>> cost_text(0.673), cost_text(0.0002)
    ('0.673', '<0.001')
    """
    return f"{cost:.3f}" if round(cost, 3) else "<0.001"


def percent(share: float) -> str:
    """A card that is played at all never reads as 0%, nor one that shares the mix as 100%.

    >>> [percent(share) for share in (0, 0.002, 0.5, 0.998, 1)]
    ['–', '<1%', '50%', '>99%', '100%']
    """
    if share in (0, 1):
        return "100%" if share else "–"
    return {"0%": "<1%", "100%": ">99%"}.get(f"{share:.0%}", f"{share:.0%}")


def _figures(mix: str, worth: str) -> str:
    return " " * (4 - width(mix)) + mix + " " * (8 - width(worth)) + worth


def panel(view: View, seating: Seating) -> list[Row]:
    """For whoever is choosing. It rests on the cards shown alone, so it cannot give away one that is down."""
    who = chooser(view, seating)
    if who is None:
        return [Row(_("The match is over. Press v to go through it turn by turn."))]
    advice = coach.advise(view, who.role)
    title = _("Value to you") if who.you else _("For {name}").format(name=clip(who.name, 12))
    rows = [
        Row(title, right=signed(advice.value), bold=True),
        Row(_("Card"), "dim", lead=" ", right=_figures(_("Mix"), _("Worth"))),
    ]
    rows += [
        Row(
            narration.card_name(option.card),
            "dim" if option.cost else "ink",
            lead="▶" if option.share else " ",
            right=_figures(percent(option.share), signed(option.worth)),
        )
        for option in advice.options
    ]
    return [*rows, Row(_remark(advice)), Row(_("Win +1, draw 0, loss -1."), "dim")]


def _remark(advice: coach.Advice) -> str:
    if advice.value == -1:
        return _("Lost against best play. Hope for a slip.")
    if advice.value == 1:
        return _("A sure win, if you keep to the mix.")
    if sum(option.share > 0 for option in advice.options) == 1:
        return _("No need to guess here: one card will do.")
    return _("Pick by these shares, and no one can read you.")


def odds(rules: Rules, options: Mapping[str, str]) -> Report | Refusal:
    host, guest = (parse_cards(options.get(role, "")) for role in ROLES)
    if isinstance(host, Refusal):
        return host
    if isinstance(guest, Refusal):
        return guest
    found = coach.odds(rules, host, guest)
    return found if isinstance(found, Refusal) else Report(found, _odds_rows(found))


def _odds_rows(found: coach.Odds) -> list[Row]:
    value = _("Value to the host: {value} (win +1, draw 0, loss -1).").format(value=f"{found.value:+.6f}")
    wins = _("Rounds won: host {0}, guest {1}.").format(*found.wins)
    if found.winner:
        return [Row(narration.sentences(_("The match is over."), wins)), Row(value)]
    sums = _("Round {round}: host {0}, guest {1}.").format(*found.sums, round=found.round)
    rows = [Row(narration.sentences(sums, narration.direction(found.low_wins), wins)), Row(value)]
    sides = (found.host_mix, found.host_worth), (found.guest_mix, found.guest_worth)
    for role, (mix, worth) in zip(ROLES, sides, strict=True):
        rows += [Row(), heading(pad(role_name(role), 11) + _figures(_("Mix"), _("Worth")))]
        rows += [
            Row(pad(f"  {narration.card_name(card)}", 11) + _figures(percent(share), signed(worth[card])))
            for card, share in mix.items()
        ]
    return [
        *rows,
        Row(),
        Row(_("A card's worth is to its holder, against the best play that hurts it most.")),
    ]


def appraisal(rules: Rules) -> list[Row]:
    found = coach.odds(rules, (), ())
    assert isinstance(found, coach.Odds)
    worth = (
        _("With perfect play the host's result is {value} a match.").format(value=signed(found.value))
        if found.value
        else _("With perfect play the match is even.")
    )
    return [Row(_("Seat 1 is the host, and seat 2 the guest. A rematch swaps them.")), Row(worth)]
