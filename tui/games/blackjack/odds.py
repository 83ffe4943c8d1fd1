"""The house edge, index plays, and `paizhuo odds blackjack`."""

import re
from collections.abc import Callable, Mapping
from hashlib import sha256
from typing import TypeVar

import msgspec

from rules.blackjack import coach
from rules.blackjack.house_rules import Rules
from rules.blackjack.indices import Index, indices, lent_to_pairs
from rules.blackjack.odds.position import essentials, hand_of
from rules.blackjack.ramp import Indices
from rules.cards import DECK, Card, Cards, parse_cards, surplus
from rules.refusal import Refusal
from saves import cache
from tui.games.blackjack import _, advice, help
from tui.games.blackjack.narration import count_text, verb_name
from tui.text.layout import Report, Row, dotted, heading, pad

T = TypeVar("T")


def house_edge(rules: Rules) -> float:
    """In percent."""
    return _cached("edge", float, rules, coach.house_edge)


def index_plays(rules: Rules) -> tuple[Index, ...]:
    """All of them. They take some seconds the first time."""
    return _cached("indices", tuple[Index, ...], rules, lambda rules: indices(rules, "all"))


def chosen_plays(rules: Rules, chosen: Indices) -> tuple[Index, ...]:
    if chosen == "classic":
        return _cached("classic", tuple[Index, ...], rules, indices)
    return index_plays(rules) if chosen == "all" else ()


def cache_name(what: str, depends_on: object) -> str:
    return f"blackjack-{what}-" + sha256(msgspec.json.encode(depends_on)).hexdigest()[:16]


def _cached(what: str, kind: type[T], rules: Rules, work_out: Callable[[Rules], T]) -> T:
    """Tables that differ only in keys that change no odds share one entry of the cache."""
    name = cache_name(what, essentials(rules))
    value = cache.load(name, kind)
    if value is None:
        value = work_out(rules)
        cache.store(name, value)
    return value


def edge_rows(rules: Rules, edge: float) -> list[Row]:
    if rules.banker:
        about = _("That is with a flat bet. Bet more on good deals, and the edge is yours.")
    elif edge >= 0:
        about = _("With best play from a full shoe, you lose {chips} of each 100 that you bet.")
    else:
        about = _("With best play from a full shoe, you win {chips} for each 100 that you bet.")
    return [_edge_heading(edge), Row(about.format(chips=f"{abs(edge):.2f}"), "dim")]


def _edge_heading(edge: float) -> Row:
    return heading(_("House edge {edge}").format(edge=f"{edge:z.2f}%"))


def options() -> dict[str, str]:
    return {
        "hand": _('your cards, such as "As 7d" or "A 7"; without them, the house edge'),
        "up": _("the dealer's upcard"),
        "seen": _("other cards that have left the shoe; by themselves, the edge of the next round"),
        "indices": _("the true counts at which the best move changes"),
    }


def report(rules: Rules, given: Mapping[str, str]) -> Report | Refusal:
    table = Row(help.in_brief(rules))
    if not given:
        edge = house_edge(rules)
        return Report({"house_edge": edge}, [table, *edge_rows(rules, edge)])
    if "indices" in given:
        return _indices(rules) if len(given) == 1 else Refusal("indices-take-no-cards")
    if set(given) == {"seen"}:
        return _next_round(rules, given["seen"])
    if missing := [name for name in ("hand", "up") if name not in given]:
        return Refusal("option-missing", (missing[0],))
    read = {}
    for name in ("hand", "up", "seen"):
        cards = parse_cards(given.get(name, ""), suits_matter=False)
        if isinstance(cards, Refusal):
            return cards
        read[name] = cards
    if len(read["up"]) != 1:
        return Refusal("one-upcard")
    found = surplus(_with_suits(" ".join(given.values())), rules.decks) or coach.appraise(
        rules, read["hand"], read["up"][0], read["seen"], suits_matter=False
    )
    if isinstance(found, Refusal):
        return found
    data = {
        "ev": found.ev,
        "best": found.best.verb,
        "basic": found.basic.verb,
        "dealer_bust": found.dealer_bust,
    }
    title = advice.hand_text(hand_of(read["hand"]), read["up"][0], may_split="split" in found.ev)
    return Report(data, [table, heading(title), *advice.figures(found), Row(), *advice.explanation(found)])


def _next_round(rules: Rules, typed: str) -> Report | Refusal:
    seen = parse_cards(typed, suits_matter=False)
    if isinstance(seen, Refusal):
        return seen
    edge = surplus(_with_suits(typed), rules.decks) or coach.edge_after(rules, seen)
    if isinstance(edge, Refusal):
        return edge
    about = (
        _("With best play from these {cards} cards, you lose {chips} of each 100 that you bet.")
        if edge >= 0
        else _("With best play from these {cards} cards, you win {chips} for each 100 that you bet.")
    )
    about = about.format(cards=rules.decks * len(DECK) - len(seen), chips=f"{abs(edge):.2f}")
    return Report({"house_edge": edge}, [Row(help.in_brief(rules)), _edge_heading(edge), Row(about, "dim")])


def _indices(rules: Rules) -> Report:
    about = _(
        "Make the first move when the Hi-Lo true count, rounded down, reaches the index, and the second "
        "below it. ★ marks the Illustrious 18 and the Fab 4."
    )
    data, rows = [], [Row(help.in_brief(rules)), heading(_("Index plays")), Row(about, "dim"), Row()]
    plays = index_plays(rules)
    pairs = {play: lent.names[0] for play, lent in lent_to_pairs(rules, plays)}
    for play in plays:
        hand, up = play.names
        moves = {"move": play.move, "index": play.index, "below": play.below}
        data.append({"hand": hand, "up": up, **moves, "classic": play.classic, "pair": pairs.get(play)})
        spot = _("{hand} against {up}").format(hand=hand if play.row else _("Any hand"), up=up)
        move, below = verb_name(play.move), verb_name(play.below)
        lead = f"{'★' if play.classic else ' '} {pad(spot, 18)} {count_text(play.index):>3}"
        also = _("{pair} too").format(pair=pairs[play]) if play in pairs else ""
        rows.append(Row(dotted(f"{move} / {below}", also), lead=lead))
    return Report({"indices": data}, rows)


def _with_suits(text: str) -> Cards:
    """The cards that were typed with a suit. Only those can be one copy too many of a particular card."""
    cards: list[Card] = []
    for word in re.split(r"[\s,;，；、]", text):
        if not isinstance(read := parse_cards(word), Refusal):
            cards += read
    return tuple(cards)
