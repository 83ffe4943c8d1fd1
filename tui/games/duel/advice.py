"""The coach's figures in words."""

from rules.duel import coach
from rules.duel.view import View
from tui.games.duel import _, narration
from tui.games.duel.sides import chooser
from tui.text.layout import Row, clip, width
from tui.text.notation import chance_text
from tui.text.seating import Seating


def columns(share: str, chance: str) -> str:
    return " " * (4 - width(share)) + share + " " * (8 - width(chance)) + chance


def _as_chance(value: float) -> str:
    """A value runs from -1 to 1. People think in chances, where a draw is half a win."""
    return chance_text((1 + value) / 2)


def rows(view: View, seating: Seating) -> list[Row]:
    """For whoever is choosing. It rests on the cards shown alone, so it cannot give away one that is down."""
    who = chooser(view, seating)
    if who is None:
        return [Row(_("The match is over."))] if view.winner else []
    advice = coach.advise(view, who.role)
    title = _("Your chance") if who.you else _("For {name}").format(name=clip(who.name, 12))
    lines = [
        Row(title, right=_as_chance(advice.value), bold=True),
        Row(_("Card"), "dim", lead=" ", right=columns(_("How often"), _("Chance"))),
    ]
    lines += [
        Row(
            narration.card_name(option.card),
            "dim" if option.cost else "ink",
            lead="▶" if option.share else " ",
            right=columns(chance_text(option.share) if option.share else "–", _as_chance(option.worth)),
        )
        for option in advice.options
    ]
    return [
        *lines,
        Row(_remark(advice)),
        Row(_("A draw is half a win."), "dim"),
    ]


def _remark(advice: coach.Advice) -> str:
    if advice.value == -1:
        return _("Lost against best play. Hope for a slip.")
    if advice.value == 1:
        return _("A sure win, if you keep to the marked cards.")
    if sum(option.share > 0 for option in advice.options) == 1:
        return _("No need to guess here: one card will do.")
    return _("Vary among the marked cards, and no one can read you.")
