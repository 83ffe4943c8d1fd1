"""The coach's figures in words."""

from rules.duel import coach
from rules.duel.view import View
from tui.games.duel import _, narration
from tui.games.duel.sides import chooser
from tui.text.layout import Row, clip, width
from tui.text.notation import chance_text, value_text
from tui.text.seating import Seating


def columns(mix: str, worth: str) -> str:
    return " " * (4 - width(mix)) + mix + " " * (8 - width(worth)) + worth


def figures(share: float, worth: float) -> str:
    """A card's share of the mix, and its worth."""
    return columns(chance_text(share) if share else "–", value_text(worth))


def rows(view: View, seating: Seating) -> list[Row]:
    """For whoever is choosing. It rests on the cards shown alone, so it cannot give away one that is down."""
    who = chooser(view, seating)
    if who is None:
        return [Row(_("The match is over. Press v to go through it turn by turn."))] if view.winner else []
    advice = coach.advise(view, who.role)
    title = _("Value to you") if who.you else _("For {name}").format(name=clip(who.name, 12))
    lines = [
        Row(title, right=value_text(advice.value), bold=True),
        Row(_("Card"), "dim", lead=" ", right=columns(_("Mix"), _("Worth"))),
    ]
    lines += [
        Row(
            narration.card_name(option.card),
            "dim" if option.cost else "ink",
            lead="▶" if option.share else " ",
            right=figures(option.share, option.worth),
        )
        for option in advice.options
    ]
    return [*lines, Row(_remark(advice)), Row(_("Win +1, draw 0, loss -1."), "dim")]


def _remark(advice: coach.Advice) -> str:
    if advice.value == -1:
        return _("Lost against best play. Hope for a slip.")
    if advice.value == 1:
        return _("A sure win, if you keep to the mix.")
    if sum(option.share > 0 for option in advice.options) == 1:
        return _("No need to guess here: one card will do.")
    return _("Pick by these shares, and no one can read you.")
