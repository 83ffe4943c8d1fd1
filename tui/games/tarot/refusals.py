"""Why a step of a reading was refused."""

from rules.refusal import Refusal
from tui.games.tarot import _, card_names, narration


def words(refusal: Refusal) -> str | None:
    match refusal.code, refusal.values:
        case "swirl-way-fixed", (way,):
            named = narration.way_name("clockwise" if way == "clockwise" else "counterclockwise")
            return _("You began stirring {way}, so keep to that way.").format(way=named)
        case "card-not-in-deck", (str(card),):
            return _("{card} is not among the 22 majors.").format(card=card_names.card_name(card))
        case "card-already-laid", (str(card),):
            return _("{card} is already in the spread.").format(card=card_names.card_name(card))
        case "unknown-card", (str(name),):
            return _unknown_card(name.replace("-", " "))
    text = {
        "bad-cut": _("Give the sizes of two piles. Each of the three needs at least {0} of the {1} cards."),
        "draw-out-of-range": _("Draw a card from {0} to {1}."),
        "no-reversals": _("This reading has no reversals."),
        "text-too-long": _("That is {0:,} characters, and the limit is {1:,}."),
        "bad-character": _("The text holds a character that cannot be kept ({0})."),
    }.get(refusal.code)
    return text and text.format(*refusal.values)


def _unknown_card(name: str) -> str:
    if card := card_names.card_like(name):
        text = _("“{typed}” is not a tarot card. Did you mean {card}?")
        return text.format(typed=name, card=card_names.card_name(card))
    return _("“{0}” is not a tarot card. Write a name, such as The Star or 3 of Cups.").format(name)
