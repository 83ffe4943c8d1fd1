"""What the command line and the app both say about decks."""

from collections.abc import Iterable

from rules.tarot.deck import CARDS, SUITS
from saves.decks import Deck
from tui.games.tarot import _, card_names, naming, narration
from tui.games.tarot.deck_matching import Matches, Reason
from tui.games.tarot.deck_placing import Doubt
from tui.text.layout import clip

# The name under which the room's own pictures are chosen.
OURS = "paizhuo"


def size(deck: Deck) -> str:
    return card_names.how_many(len(deck.pictures & {*CARDS}))


def few(names: Iterable[str], most: int = 4, cells: int = 60) -> str:
    listed = [clip(name, cells) for name in names]
    return narration.pause().join(listed[:most] + ["…"] * (len(listed) > most))


def missing(cards: list[str]) -> str:
    return _("Our own pictures stand in for {cards}: {names}").format(
        cards=card_names.how_many(len(cards)), names=few(map(card_names.card_name, cards), 8)
    )


def reason(why: Reason) -> str:
    return {
        "unnamed": _("its name matches no card"),
        "reversed": _("it is a reversed copy"),
        "double": _("its card has another picture"),
        "size": _("it is another size of a picture that is used"),
        "left-out": _("you left it out"),
        "broken": _("it is damaged, or is no picture"),
        "format": _("this format cannot be read; save it as PNG or JPEG"),
        "link": _("it is a link that leads out of the deck, or no plain file"),
        "huge": _("it has more than 50 megapixels"),
    }[why]


def left_out(file: str, why: Reason) -> str:
    return _("Left out {file}: {reason}.").format(file=file, reason=reason(why))


def question(doubt: Doubt, matches: Matches) -> str:
    files = few(doubt.files)
    if doubt.kind == "double":
        card = next(card for card, claims in matches.claims.items() if doubt.files[0] in claims)
        return _("Which picture is {card}: {files}?").format(card=card_names.card_name(card), files=files)
    return {
        "order": _("In what order are the cards? These have only numbers: {files}"),
        "eighth": _("Which comes first, Strength or Justice? Decks differ: {files}"),
        "knight": _("Are the Knights our kings, as in the Thoth deck? There is no King among {files}"),
        "not-tarot": _("Is this a tarot deck? Many names match no card: {files}"),
    }[doubt.kind].format(files=files)


def order_of(text: str) -> tuple[str, ...] | None:
    """
    >>> order_of("Majors, coupes 權杖"), order_of("cups, hearts")
    (('majors', 'cups', 'wands'), None)
    """
    groups: dict[str, str] = {"major": "majors", "fool": "fool"}
    groups |= {suit: suit for suit in SUITS}
    order = [groups.get(term.value, "") for term in naming.terms(text) if term.kind != "filler"]
    return tuple(order) if order and all(order) and len({*order}) == len(order) else None


def bad_order() -> str:
    return _("Name each group once, as in: {order}").format(order=usual_order())


def usual_order(order: Iterable[str] = ("majors", *SUITS)) -> str:
    names = {"majors": _("Majors"), "fool": card_names.card_name("fool")}
    names |= {suit: card_names.suit_name(suit) for suit in SUITS}
    return narration.pause().join(names[group] for group in order)
