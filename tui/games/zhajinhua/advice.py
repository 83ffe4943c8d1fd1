"""The coach's figures in words."""

from rules.moves import Legal
from rules.zhajinhua import coach
from rules.zhajinhua.view import View
from tui.games.zhajinhua import _, labels
from tui.text.layout import Row
from tui.text.notation import amount, chance_text
from tui.text.seating import Seating


def estimate(chance: float) -> str:
    """An estimate is never a certainty."""
    return chance_text(min(max(chance, 0.001), 0.999))


def rows(view: View, legal: Legal, seating: Seating) -> list[Row]:
    """The first four are the whole answer, since a small terminal has room for no more."""
    advice = coach.advise(view, legal)
    if advice is None:
        return []
    rank = _("Unknown: you are blind, and so is the coach.")
    if advice.hand and view.cards:
        name = labels.capital(labels.hand_name(view.rules, view.cards))
        rank = _("{hand}, which beats {share} of hands.").format(hand=name, share=f"{advice.hand.beats:.2%}")
    chance = _("{chance} to be the best of the {count} still in, by their play.")
    price = _("Paying {price} for a pot of {pot} breaks even at {share}.")
    lines = [
        Row(rank, lead=_("Hand")),
        Row(chance.format(chance=estimate(advice.chance), count=len(view.live)), lead=_("Chance")),
        Row(
            price.format(price=amount(advice.price), pot=amount(view.pot), share=f"{advice.pot_odds:.0%}"),
            lead=_("Pot odds"),
        ),
    ]
    if advice.best:
        lines.append(
            Row(
                f"▶ {labels.move_text(advice.best, seating, view.rules.ante)}", "good", _("Expert"), bold=True
            )
        )
    if len(advice.against) > 1:
        lines += [Row(), Row(_("Your chance against each"), "dim")]
        lines += [Row(seating.name(seat), right=estimate(chance)) for seat, chance in advice.against]
    return lines
