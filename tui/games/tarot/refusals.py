"""Why a step of a reading was refused."""

from rules.refusal import Refusal
from saves import clock
from tui.games.tarot import _, card_names, dates, naming, narration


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
        case "bad-arguments", ("date", str(typed)):
            return no_date(typed)
    text = {
        "bad-spread": _("{0}: {1}."),
        "spread-named-twice": _("Several spreads are called “{0}”. Give the file's name: {1}."),
        "bad-year": _("The year must be from {0} to {1}."),
        "no-such-position": _("Give a position's number, from 1 to {0}."),
        "spread-not-full": _("Finish laying the spread first."),
        "still-face-down": _("Turn over card {0} first."),
        "enough-clarifiers": _("A position takes at most {0} clarifiers."),
        "already-shown": _("That card is on the table already."),
        "no-cards-left": _("No card is left in the deck."),
        "spread-too-big": _("This spread takes {0} cards, and the deck has only {1}."),
        "bad-cut": _("Give the sizes of two piles. Each of the three needs at least {0} of the {1} cards."),
        "draw-out-of-range": _("Draw a card from {0} to {1}."),
        "no-reversals": _("This reading has no reversals."),
        "text-too-long": _("That is {0:,} characters, and the limit is {1:,}."),
        "bad-character": _("The text holds a character that cannot be kept ({0})."),
    }.get(refusal.code)
    return text and text.format(*refusal.values)


def no_date(typed: str) -> str:
    if len(days := dates.days(typed, clock.now().date())) > 1:
        return _("That may be {0} or {1}. Write the year first.").format(*days)
    return _("“{0}” is not a date. Write one such as 2026-12-30.").format(typed)


def _unknown_card(name: str) -> str:
    if card := naming.card_like(name):
        text = _("“{typed}” is not a tarot card. Did you mean {card}?")
        return text.format(typed=name, card=card_names.card_name(card))
    return _("“{0}” is not a tarot card. Write a name, such as The Star or 3 of Cups.").format(name)
