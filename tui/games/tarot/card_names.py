"""What the cards and spreads are called, and which cards a search finds."""

from rules.tarot.deck import FACTS, Card, Face, Suit
from rules.tarot.spreads import Spread
from tui.games.tarot import _, naming, ngettext, pgettext
from tui.games.tarot.lore import Sense, SpreadLore, card_lore, spread_lore
from tui.text.language import language

_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def card_name(card: Card) -> str:
    return card_lore(card, language()).name


def sense(face: Face) -> Sense:
    return card_lore(face.card, language()).sense(face.reversed)


def spread(name: str | Spread) -> SpreadLore:
    return spread_lore(name, language())


def suit_name(suit: Suit) -> str:
    return {"wands": _("Wands"), "cups": _("Cups"), "swords": _("Swords"), "pentacles": _("Pentacles")}[suit]


def how_many(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def way_up(face: Face) -> str:
    return _("Reversed") if face.reversed else _("Upright")


def face_name(face: Face) -> str:
    name = card_name(face.card)
    return _("{card} (reversed)").format(card=name) if face.reversed else name


def index(card: Card) -> str:
    """What stands in a small card's corner: a major's numeral, a pip's number, or an initial."""
    facts = FACTS[card]
    if facts.major:
        return "X" * (facts.number // 10) + _UNITS[facts.number % 10] or "0"
    initials = {
        "ace": "A",
        "page": pgettext("page", "P"),
        "knight": pgettext("knight", "Kn"),
        "queen": pgettext("queen", "Q"),
        "king": pgettext("king", "K"),
    }
    return initials.get(facts.rank or "", str(facts.number))


def number(card: Card) -> str:
    """A card's place in the deck, such as `Major XVII` or `Cups 7`. A court has no number."""
    facts = FACTS[card]
    if facts.suit and facts.court:
        return _("Court card")
    if facts.suit:
        return f"{suit_name(facts.suit)} {facts.number}"
    return _("Major {numeral}").format(numeral=index(card))


def cards_matching(text: str, cards: tuple[Card, ...]) -> list[Card]:
    """Best first: by whole name, by suit, rank or number, by part of a name, and by keyword."""
    meant, wanted = naming.card_meant(text), naming.plain(text).split()

    def holds(*about: str) -> bool:
        return all(word in naming.plain(" ".join(about)) for word in wanted)

    def keywords(card: Card) -> tuple[str, ...]:
        return (*sense(Face(card, False)).keywords, *sense(Face(card, True)).keywords)

    by_name = [card for card in cards if holds(card, card_name(card), number(card))]
    # `love` is on its way to the Lovers before it is Thoth's title for the Two of Cups.
    titled = naming.values(naming.terms(text), "title")
    found = [*(by_name if titled else ()), *(card for card in cards if card == meant)]
    found += [card for card in cards if naming.describes(text, card)]
    # A whole name ends the search, but 星 may also be the start of 星币.
    if not naming.card_named(text) or len(text.strip()) == 1:
        found += by_name
        found += [card for card in cards if holds(card, card_name(card), number(card), *keywords(card))]
    return list(dict.fromkeys(found)) or [card for card in cards if naming.begins_a_name(text, card)]
