"""What the match is worth, and `paizhuo odds duel`."""

from collections.abc import Mapping

from rules.duel import coach
from rules.duel.cards import parse_cards
from rules.duel.house_rules import Rules
from rules.duel.rounds import ROLES
from rules.refusal import Refusal
from tui.games.duel import _, narration
from tui.games.duel.advice import card_table, close_calls
from tui.games.duel.chances import chance
from tui.games.duel.sides import role_name
from tui.text.layout import Report, Row, heading


def report(rules: Rules, options: Mapping[str, str]) -> Report | Refusal:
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
    sides = (
        (found.value, found.host_mix, found.host_worth),
        (-found.value, found.guest_mix, found.guest_worth),
    )
    for role, (best, mix, worth) in zip(ROLES, sides, strict=True):
        options = [coach.Option(card, share, worth[card], best - worth[card]) for card, share in mix.items()]
        rows += [Row(), heading(role_name(role))._replace(right=chance(best)), *card_table(options)]
        rows += close_calls(options)
    about = _("A card's chance is against the answer that hurts it most.")
    return [*rows, Row(), Row(narration.sentences(about, _("A draw is half a win.")))]


def appraisal(rules: Rules) -> list[Row]:
    found = coach.odds(rules, (), ())
    assert isinstance(found, coach.Odds)
    worth = (
        _("With perfect play the host's chance is {chance}.").format(chance=chance(found.value))
        if found.value
        else _("With perfect play the match is even.")
    )
    return [Row(_("Seat 1 is the host, and seat 2 the guest. A rematch swaps them.")), Row(worth)]
