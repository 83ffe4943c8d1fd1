"""Tarot's statistics: the most frequent cards and the suits, beside what chance would give. Also its
words for replay."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rules.tarot.deck import CARDS, FACTS, MAJORS, SUITS
from rules.tarot.stats import by_chance
from tui.games.tarot import _, card_names
from tui.text.figures import Figures, Statistics, Terms, line
from tui.text.layout import Row, heading
from tui.text.notation import amount

MOST_FREQUENT = 12


def figures(counts: Counter[str], grades: Counter[str] | None) -> Figures:
    def drawn(cards: Sequence[str]) -> dict[str, float]:
        count = sum(counts[f"card:{card}"] for card in cards)
        return {"count": round(count), "expected": round(sum(by_chance(counts, card) for card in cards), 3)}

    def beside(name: str, tally: dict[str, float]) -> Row:
        return line(name, f"{amount(round(tally['count']))} {tally['expected']:>9,.2f}")

    def titled(title: str) -> Row:
        return heading(title)._replace(right=_("drawn  expected"))

    cards = sorted(
        (card for card in CARDS if counts[f"card:{card}"]), key=lambda card: -counts[f"card:{card}"]
    )
    groups = {"major": MAJORS} | {suit: tuple(c for c in CARDS if FACTS[c].suit == suit) for suit in SUITS}
    names = (_("Major arcana"), *map(card_names.suit_name, SUITS))
    data: dict[str, Any] = {
        "readings": round(counts["readings"]),
        "cards": [{"card": card, **drawn([card])} for card in cards],
        "suits": {group: drawn(members) for group, members in groups.items()},
        "reversed": {"count": round(counts["reversed"]), "expected": counts["could_reverse"] / 2},
    }
    rows = [
        line(_("Finished readings"), amount(data["readings"])),
        Row(),
        titled(_("Suits")),
        *map(beside, names, data["suits"].values()),
        beside(_("Reversed cards"), data["reversed"]),
        Row(),
        titled(_("Most frequent cards")),
        *(beside(card_names.card_name(card), drawn([card])) for card in cards[:MOST_FREQUENT]),
    ]
    return Figures(data, rows)


def terms() -> Terms:
    trying = _(
        "Opens a practice reading just before your next step in a finished one. The same cards come up in "
        "the same places, and the rest are shuffled anew. The original reading is not touched."
    )
    return Terms(_("The end of the reading."), trying, _("{name}, again"))


STATISTICS = Statistics(figures, terms)
