"""The coach's figures in words."""

from collections.abc import Iterable, Sequence

from rules.duel import coach
from rules.duel.view import View
from tui.games.duel import _, narration
from tui.games.duel.chances import chance
from tui.games.duel.sides import chooser
from tui.text.layout import Row, Tone, clip, pad, width
from tui.text.notation import chance_text
from tui.text.seating import Seating

# Plain mode only joins a row's parts, so each row is padded to this many cells.
_ACROSS = 19


def card_table(options: Iterable[coach.Option]) -> list[Row]:
    def row(name: str, often: str, worth: str, tone: Tone, lead: str = " ") -> Row:
        right = " " * (4 - width(often)) + often + " " * (8 - width(worth)) + worth
        return Row(pad(name, _ACROSS - width(right)), tone, lead, right)

    return [
        row("", _("How often"), _("Chance"), "dim"),
        *(
            row(
                narration.card_name(option.card),
                chance_text(option.share) if option.share else "–",
                chance(option.worth),
                "dim" if option.cost else "ink",
                "▶" if option.share else " ",
            )
            for option in options
        ),
    ]


def close_calls(options: Sequence[coach.Option]) -> list[Row]:
    """Of the cards that have no mark, and yet show the best chance."""
    best = max(option.worth for option in options)
    alike = [option for option in options if not option.share and chance(option.worth) == chance(best)]
    kinds = (
        (_("As good against best play: {cards}."), [option for option in alike if not option.cost]),
        (_("A hair worse: {cards}."), [option for option in alike if option.cost]),
    )
    return [
        Row(text.format(cards=_(", ").join(narration.card_name(each.card) for each in found)), "dim")
        for text, found in kinds
        if found
    ]


def rows(view: View, seating: Seating) -> list[Row]:
    """For whoever is choosing. It rests on the cards shown alone, so it cannot give away one that is down."""
    who = chooser(view, seating)
    if who is None:
        return [Row(_("The match is over."))] if view.winner else []
    advice = coach.advise(view, who.role)
    title = _("Your chance") if who.you else _("{name}'s chance").format(name=clip(who.name, 10))
    return [
        Row(title, right=chance(advice.value), bold=True),
        *card_table(advice.options),
        Row(_remark(advice)),
        *(close_calls(advice.options) if advice.value > -1 else ()),
        Row(_("A draw is half a win."), "dim"),
    ]


def _remark(advice: coach.Advice) -> str:
    if advice.value == -1:
        return _("Lost against best play. Hope for a slip.")
    if advice.value == 1:
        return _("A sure win, if you keep to the marked cards.")
    if sum(option.share > 0 for option in advice.options) == 1:
        return _("No need to guess: the marked card is safe.")
    return _("Vary among the marked cards, and no one can read you.")
