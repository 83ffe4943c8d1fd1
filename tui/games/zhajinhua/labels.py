"""The short words of the game: hands, moves, and how a player stands."""

from collections.abc import Iterable
from functools import reduce

from rules.cards import RANKS, Cards
from rules.moves import Move
from rules.zhajinhua import hands
from rules.zhajinhua import moves as m
from rules.zhajinhua.house_rules import Rules
from rules.zhajinhua.seats import Place, Status
from tui.games.zhajinhua import _, pgettext
from tui.text.notation import amount
from tui.text.seating import Seating


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def small(text: str) -> str:
    return text[:1].lower() + text[1:]


def kind_name(kind: hands.Kind) -> str:
    return {
        "trips": _("trips"),
        "straight-flush": _("straight flush"),
        "flush": _("flush"),
        "straight": _("straight"),
        "pair": _("pair"),
        "high-card": _("high card"),
    }[kind]


def in_order(cards: Cards) -> Cards:
    """As a player would hold them: a pair first, then from the highest down."""
    ranks = [card[0] for card in cards]
    return tuple(sorted(cards, key=lambda card: (-ranks.count(card[0]), -RANKS.index(card[0]))))


def hand_name(rules: Rules, cards: Cards) -> str:
    """
    >>> hand_name(Rules(), ("2s", "Ah", "2d")), hand_name(Rules(), ("2s", "Th", "4d"))
    ('pair of twos', 'ten high')
    """
    if hands.is_special(rules, cards):
        return _("special 2-3-5")
    kind, top = hands.kind(rules, cards), RANKS.index(in_order(cards)[0][0])
    singulars = _("two three four five six seven eight nine ten jack queen king ace").split()
    plurals = _("twos threes fours fives sixes sevens eights nines tens jacks queens kings aces").split()
    names = {
        "trips": _("trip {ranks}"),
        "flush": _("{rank}-high flush"),
        "pair": _("pair of {ranks}"),
        "high-card": _("{rank} high"),
    }
    return names.get(kind, kind_name(kind)).format(rank=singulars[top], ranks=plurals[top])


def verb_name(verb: str) -> str:
    return {
        "deal": _("Deal"),
        "look": _("Look"),
        "call": _("Call"),
        "raise": _("Raise"),
        "compare": _("Compare"),
        "fold": _("Fold"),
        "all-in": _("All in"),
        "show": _("Show"),
        "rebuy": _("Rebuy"),
        "sit-out": _("Sit out"),
        "sit-in": _("Sit in"),
        "leave": _("Leave"),
        "join": _("Join"),
        "add": _("Add"),
        "add-chair": _("Add a chair"),
        "rename": _("Rename"),
        "end": _("End"),
    }[verb]


def move_text(move: Move, seating: Seating, ante: int = 1) -> str:
    match move:
        case m.Raise(rung=rung):
            return _("Raise to {stake}").format(stake=amount(rung * ante))
        case m.Compare(seat=rival):
            return _("Compare with {name}").format(name=seating.name(rival))
    return verb_name(move.verb)


def priced(move: Move, ante: int, chips: int, *, blind: bool) -> str:
    """A move on its button, with what it costs."""
    if isinstance(move, m.Raise) and blind:
        return pgettext("blind", "Raise to {chips} ({chips})").format(chips=amount(chips))
    if isinstance(move, m.Raise):
        return _("Raise to {stake} ({chips})").format(stake=amount(move.rung * ante), chips=amount(chips))
    if isinstance(move, m.Call):
        return (pgettext("blind", "Call ({chips})") if blind else _("Call ({chips})")).format(
            chips=amount(chips)
        )
    name = verb_name(move.verb)
    return _("{move} ({chips})").format(move=name, chips=amount(chips)) if chips else name


def act_text(place: Place, ante: int, seating: Seating) -> str:
    """The last move of a player who is still in: what it cost, the stake that it set, or whom it put out."""
    act, blind = place.moves[-1], not place.looked
    if act.against:
        return _("Beat {name}").format(name=seating.name(act.against))
    if act.raised_to:
        text = pgettext("blind", "Raise to {stake}") if blind else _("Raise to {stake}")
        return text.format(stake=amount(act.raised_to * ante))
    name = pgettext("blind", "Call") if blind and act.move == "call" else verb_name(act.move)
    return f"{name} {amount(act.chips)}" if act.chips else name


def status_name(status: Status) -> str:
    return {
        "waiting": pgettext("status", "Ready"),
        "blind": pgettext("status", "Blind"),
        "seen": pgettext("status", "Seen"),
        "folded": pgettext("status", "Folded"),
        "beaten": pgettext("status", "Beaten"),
        "out": pgettext("status", "Out of chips"),
        "resting": pgettext("status", "Sitting out"),
        "empty": "",
    }[status]


def listed(items: Iterable[str]) -> str:
    return reduce(_("{0}, {1}").format, items)


def sentence(facts: Iterable[str]) -> str:
    return _("{facts}.").format(facts=reduce(_("{0}; {1}").format, facts))
