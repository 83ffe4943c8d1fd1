"""Tarot's statistics: the cards of finished readings, and what chance would have given."""

from collections import Counter
from collections.abc import Mapping

from rules.moves import Legal, Move
from rules.stats import Counted, Grade, Moment
from rules.tarot.deck import CARDS, FACTS, MAJORS
from rules.tarot.view import View


def count(moment: Moment[View]) -> Counted:
    """A card laid by hand can be taken back, which makes a finished reading unfinished again."""
    if moment.before.finished == moment.after.finished:
        return Counted()
    view, sign = (moment.after, 1) if moment.after.finished else (moment.before, -1)
    counts = Counter(f"card:{face.card}" for face in view.faces)
    counts.update({"readings": 1, f"from:{view.rules.deck}": len(view.faces)})
    if view.rules.reversals:
        counts.update(could_reverse=len(view.faces), reversed=sum(face.reversed for face in view.faces))
    return Counted({key: sign * number for key, number in counts.items()})


def by_chance(counts: Mapping[str, float], card: str) -> float:
    """How often a card would have come on average, in the same draws from the same decks."""
    from_majors = counts.get("from:major", 0) / len(MAJORS) if FACTS[card].major else 0
    return counts.get("from:full", 0) / len(CARDS) + from_majors


def grade(view: View, legal: Legal, move: Move) -> Grade | None:
    """There is no wrong way to draw a card."""
    return None
