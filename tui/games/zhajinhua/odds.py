"""`paizhuo odds zhajinhua`."""

from collections.abc import Mapping

from rules.cards import Cards, parse_cards
from rules.refusal import Refusal
from rules.zhajinhua import coach
from rules.zhajinhua.house_rules import Rules
from tui.games.zhajinhua import _, labels
from tui.text.layout import Report, Row
from tui.text.notation import cards_text


def report(rules: Rules, options: Mapping[str, str]) -> Report | Refusal:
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
        text.format(cards=cards_text(c), hand=labels.hand_name(rules, c), share=share) for text, c in texts
    )
    return Report(figures, [Row(line) for line in lines])
