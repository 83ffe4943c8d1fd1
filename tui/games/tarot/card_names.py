"""What the cards and spreads are called, and which card a person means by a name."""

import re
from difflib import get_close_matches
from functools import cache

from rules.tarot.deck import CARDS, FACTS, MAJORS, Card, Face, Suit
from rules.tarot.moves import Lay
from tui.games.tarot import _, pgettext
from tui.games.tarot.lore import Sense, SpreadLore, card_lore, spread_lore
from tui.text.language import LANGUAGES, language
from tui.text.layout import fold

_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
# Each Chinese word for a suit or a rank. Readers mix the words of both scripts, and of older books.
_CHINESE_SUITS = {
    "wands": "权杖 權杖",
    "cups": "圣杯 聖杯",
    "swords": "宝剑 寶劍",
    "pentacles": "星币 星幣 钱币 錢幣 金币 金幣",
}
_CHINESE_RANKS = (
    *("王牌 首牌 一 a", *"二三四五六七八九十"),
    *("侍从 侍從 侍者", "骑士 騎士", "王后 皇后 女王", "国王 國王"),
)
_CHINESE_MAJORS = {
    "fool": "愚人",
    "high-priestess": "女教皇",
    "hermit": "隐者 隱士",
    "tower": "塔",
}
_WAY_UP = re.compile(r"(.+?)[ ,(]*(?:(逆位?|\b(?:reversed?|rev|rx))|正位|\bupright)\)?")
_LONGEST_NAME = 80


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


def card_numbered(text: str) -> Card | None:
    """The major with this number, in either kind of numeral."""
    return next((card for at, card in enumerate(MAJORS) if fold(text) in (str(at), fold(index(card)))), None)


def card_like(text: str) -> Card | None:
    """The card whose name this may be a slip for."""
    known = {fold(card_name(card)).removeprefix("the "): card for card in CARDS}
    close = get_close_matches(fold(text).removeprefix("the "), known, n=1, cutoff=0.75)
    return known[close[0]] if close else None


def split_way_up(text: str) -> tuple[str, bool | None]:
    """A name, and whether what follows it says that the card is reversed.

    >>> split_way_up("The Star (Rx)"), split_way_up("圣杯三正位"), split_way_up("star")
    (('the star', True), ('圣杯三', False), ('star', None))
    """
    said = _WAY_UP.fullmatch(fold(text)) if len(text) < _LONGEST_NAME else None
    return (said[1], bool(said[2])) if said else (fold(text), None)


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
    for card, facts in FACTS.items():
        if facts.suit:
            ranks = [*_CHINESE_RANKS[facts.number - 1].split(), str(facts.number)]
            names |= {suit + rank: card for suit in _CHINESE_SUITS[facts.suit].split() for rank in ranks}
        else:
            names |= dict.fromkeys(_CHINESE_MAJORS.get(card, "").split(), card)
    return names
