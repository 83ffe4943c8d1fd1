"""The coach's figures in words, at the table and for `odds`."""

from collections.abc import Mapping

from rules.cards import Cards, parse_cards
from rules.moves import Legal, Move
from rules.refusal import Refusal
from rules.zhajinhua import coach
from rules.zhajinhua import moves as m
from rules.zhajinhua.house import Rules
from rules.zhajinhua.view import View
from tui.host import Report, Seating
from tui.text import Row
from tui.words import amount, cards_text
from tui.zhajinhua import _, terms


def move_text(move: Move, seating: Seating, ante: int = 1) -> str:
    match move:
        case m.Raise(rung=rung):
            return _("Raise to {stake}").format(stake=amount(rung * ante))
        case m.Compare(seat=rival):
            return _("Compare with {name}").format(name=seating.name(rival))
    return terms.verb_name(move.verb)


def estimate(chance: float) -> str:
    """An estimate is never a certainty.

    >>> estimate(0.999), estimate(0.42), estimate(0.001)
    ('>99%', '42%', '<1%')
    """
    return ">99%" if chance > 0.99 else "<1%" if chance < 0.01 else f"{chance:.0%}"


def rows(view: View, legal: Legal, seating: Seating) -> list[Row]:
    """The first four are the whole answer, since a small terminal has room for no more."""
    advice = coach.advise(view, legal)
    if advice is None:
        return []
    rank = _("Unknown: you are blind, and so is the coach.")
    if advice.hand and view.cards:
        name = terms.capital(terms.hand_name(view.rules, view.cards))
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
            Row(f"▶ {move_text(advice.best, seating, view.rules.ante)}", "good", _("Expert"), bold=True)
        )
    if len(advice.against) > 1:
        lines += [Row(), Row(_("Your chance against each"), "dim")]
        lines += [Row(seating.name(seat), right=estimate(chance)) for seat, chance in advice.against]
    return lines


def odds(rules: Rules, options: Mapping[str, str]) -> Report | Refusal:
    if "hand" not in options:
        return Refusal("no-hand")
    given: dict[str, Cards] = {}
    for option, text in options.items():
        cards = parse_cards(text)
        if isinstance(cards, Refusal):
            return cards
        given[option] = cards
    figures = coach.odds(rules, given["hand"], given.get("against"))
    if isinstance(figures, Refusal):
        return figures
    texts = [(_("{cards} ({hand}) beats {share} of the 18,424 hands from the other cards."), given["hand"])]
    if figures.result:
        verdicts = {
            "win": _("It beats {cards} ({hand})."),
            "lose": _("It loses to {cards} ({hand})."),
            "tie": _("It ties with {cards} ({hand}), so whoever asks to compare loses."),
        }
        texts.append((verdicts[figures.result], given["against"]))
    share = f"{figures.beats:.2%}"
    lines = (
        text.format(cards=cards_text(c), hand=terms.hand_name(rules, c), share=share) for text, c in texts
    )
    return Report(figures, [Row(line) for line in lines])
