"""What the cards and spreads are called, and which card a person means by a name."""

import unicodedata
from functools import cache

from rules.tarot.deck import CARDS, FACTS, Card, Face, Suit
from rules.tarot.moves import Lay
from tui.tarot import _, pgettext
from tui.tarot.lore import Sense, SpreadLore, card_lore, spread_lore
from tui.words import LANGUAGES, language

_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_CHINESE_NUMBERS = ("王牌", *"二三四五六七八九十")


def fold(text: str) -> str:
    """Text as it is compared: in any case, full-width or not."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def card_name(card: Card) -> str:
    return card_lore(card, language()).name


def sense(face: Face) -> Sense:
    return card_lore(face.card, language()).sense(face.reversed)


def spread(name: str) -> SpreadLore:
    return spread_lore(name, language())


def suit_name(suit: Suit) -> str:
    return {"wands": _("Wands"), "cups": _("Cups"), "swords": _("Swords"), "pentacles": _("Pentacles")}[suit]


def way_up(face: Face) -> str:
    return _("Reversed") if face.reversed else _("Upright")


def face_name(face: Face) -> str:
    name = card_name(face.card)
    return _("{card} (reversed)").format(card=name) if face.reversed else name


def index(card: Card) -> str:
    """What stands in a small card's corner: a major's numeral, a pip's number, a court's initial."""
    facts = FACTS[card]
    if facts.major:
        return "X" * (facts.number // 10) + _UNITS[facts.number % 10] or "0"
    initials = {
        "page": pgettext("page", "P"),
        "knight": pgettext("knight", "Kn"),
        "queen": pgettext("queen", "Q"),
        "king": pgettext("king", "K"),
    }
    return initials.get(facts.rank or "", str(facts.number))


def number(card: Card) -> str:
    """A card's place in the deck, such as `Major XVII` or `Cups 12`."""
    facts = FACTS[card]
    if facts.suit:
        return f"{suit_name(facts.suit)} {facts.number}"
    return _("Major {numeral}").format(numeral=index(card))


def card_named(text: str) -> Card | None:
    """The card with just this name, in any of the languages.

    >>> card_named("The 3 of Cups"), card_named("聖杯三"), card_named("圣杯 3"), card_named("cups")
    ('three-of-cups', 'three-of-cups', 'three-of-cups', None)
    """
    text = fold(text)
    if text.isascii():
        return card if (card := Lay.tidy(text)) in FACTS else None
    return _chinese_names().get(text.replace(" ", ""))


def cards_matching(text: str, cards: tuple[Card, ...]) -> list[Card]:
    """The card with this name, or else all whose names, and then all whose keywords, hold its words."""
    if (named := card_named(text)) in cards:
        return [card for card in cards if card == named]
    wanted = fold(text).split()

    def holding(card: Card, *more: str) -> bool:
        about = fold(" ".join((card, card_name(card), number(card), *more)))
        return all(word in about for word in wanted)

    by_name = [card for card in cards if holding(card)]
    rest = (card for card in cards if card not in by_name)
    return by_name + [
        c for c in rest if holding(c, *sense(Face(c, False)).keywords, *sense(Face(c, True)).keywords)
    ]


@cache
def _chinese_names() -> dict[str, Card]:
    names = {card_lore(card, script).name: card for script in LANGUAGES if script != "en" for card in CARDS}
    for name, card in list(names.items()):
        facts = FACTS[card]
        if facts.suit and not facts.court:
            suit = name.removesuffix(_CHINESE_NUMBERS[facts.number - 1])
            names[f"{suit}{facts.number}"] = card
            if facts.number == 1:
                names[f"{suit}一"] = card
    return names
