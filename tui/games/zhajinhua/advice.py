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


def reason_text(reason: coach.Reason) -> str:
    """Short enough to follow the move on one line."""
    texts = {
        "long-odds": _("your chance is too small for the price."),
        "dear-showdown": _("a call ends nothing; {chips} to compare needs {chance}."),
        "outplayed": _("worse hands would drop out, and better ones stay."),
        "ahead": _("you are likely ahead, so let them pay."),
        "scare": _("about {chance} that everyone folds."),
        "half-price": _("while blind, you play at half price."),
        "pot-odds": _("the pot is big enough for your chance."),
        "free-look": _("know your cards before you pay any more."),
        "settle": _("cheaper than calling on."),
        "last-chips": _("the pot is worth your last chips."),
    }
    return texts[reason.why].format(chips=amount(reason.chips), chance=f"{reason.chance:.0%}")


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
    if advice.best and advice.reason:
        move = labels.move_text(advice.best, seating, view.rules.ante)
        text = _("{move}: {reason}").format(move=move, reason=reason_text(advice.reason))
        lines.append(Row(f"▶ {text}", "good", _("Expert"), bold=True))
    if len(advice.against) > 1:
        lines += [Row(), Row(_("Your chance against each"), "dim")]
        lines += [Row(seating.name(seat), right=estimate(chance)) for seat, chance in advice.against]
    return lines
