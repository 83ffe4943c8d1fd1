"""Each card's element and its astrology, as the Golden Dawn gave them and Waite's deck took them over."""

from rules.tarot.deck import FACTS, MAJORS, SUITS, Card
from tui.games.tarot import _, narration, pgettext

# The signs take the elements in turn, and so do the suits, in another order.
_FIRE, _EARTH, _AIR, _WATER = range(4)
_SUIT_ELEMENTS = dict(zip(SUITS, (_FIRE, _WATER, _AIR, _EARTH), strict=True))
# The majors that stand for the twelve signs, from Aries on.
_SIGNS = tuple(MAJORS[number] for number in (4, 5, 6, 7, 8, 9, 11, 13, 14, 15, 17, 18))
# The others stand for the planets. The first seven are in the order in which they rule the zodiac's decans.
# The last three stood for an element alone until the outer planets were added.
_PLANETS = {
    "tower": _FIRE,
    "sun": _FIRE,
    "empress": _EARTH,
    "magician": _AIR,
    "high-priestess": _WATER,
    "world": _EARTH,
    "wheel-of-fortune": _FIRE,
    "fool": _AIR,
    "hanged-man": _WATER,
    "judgement": _FIRE,
}
# Of an element's three signs, one is cardinal, one fixed and one mutable.
_COURT_SIGNS = {"queen": 0, "king": 1, "knight": 2}


def element(card: Card) -> str:
    suit = FACTS[card].suit
    number = _SUIT_ELEMENTS[suit] if suit else _PLANETS[card] if card in _PLANETS else _SIGNS.index(card) % 4
    return (_("Fire"), _("Earth"), _("Air"), _("Water"))[number]


def astrology(card: Card) -> str:
    """A pip from two to ten is a decan: a third of a sign, with its planet. An ace or a page has all three
    signs of its element.

    >>> astrology("star"), astrology("three-of-cups"), astrology("king-of-wands")
    ('Aquarius', 'Mercury in Cancer', 'Leo')
    """
    facts = FACTS[card]
    if not facts.suit:
        return _planets()[list(_PLANETS).index(card)] if card in _PLANETS else _signs()[_SIGNS.index(card)]
    signs = sorted(range(_SUIT_ELEMENTS[facts.suit], 12, 4), key=lambda sign: sign % 3)
    if facts.rank in _COURT_SIGNS:
        return _signs()[signs[_COURT_SIGNS[facts.rank]]]
    if facts.rank in ("ace", "page"):
        return narration.pause().join(_signs()[sign] for sign in signs)
    quality, third = divmod(facts.number - 2, 3)
    planet = _planets()[(3 * signs[quality] + third) % 7]
    return _("{planet} in {sign}").format(planet=planet, sign=_signs()[signs[quality]])


def _signs() -> tuple[str, ...]:
    return (
        *(_("Aries"), _("Taurus"), _("Gemini"), _("Cancer"), _("Leo"), _("Virgo")),
        *(_("Libra"), _("Scorpio"), _("Sagittarius"), _("Capricorn"), _("Aquarius"), _("Pisces")),
    )


def _planets() -> tuple[str, ...]:
    return (
        *(_("Mars"), pgettext("planet", "Sun"), _("Venus"), _("Mercury"), pgettext("planet", "Moon")),
        *(_("Saturn"), _("Jupiter"), _("Uranus"), _("Neptune"), _("Pluto")),
    )
