"""The card that each picture claims to be, going by the names of the whole deck.

Where the names leave room for doubt, the likeliest card is still given, so that it can be shown, and a
`Doubt` goes with it. Each kind of doubt has its answer in `Answers`.
"""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Literal, NamedTuple

from rules.tarot.deck import CARDS, FACTS, MAJORS, RANKS, SUITS, Card
from tui.games.tarot import naming
from tui.games.tarot.deck_file_names import Clue

GROUPS = ("majors", *SUITS)
_THOTH = {"lust", "adjustment", "aeon", "universe", "magus", "disks"}
_MARSEILLE = {"mat", "bateleur", "papesse", "deniers", "denier", "coupes", "coupe", "denari", "coppe"}


class Answers(NamedTuple):
    # The order of numbered pictures, from `GROUPS`. `fool` may stand apart from the other majors.
    order: tuple[str, ...] | None = None
    # Which of Strength and Justice comes first.
    eighth: Card | None = None
    # What a Knight is, in a deck with Princes.
    knight: Literal["king", "knight"] | None = None
    # Of several pictures for one card, that whose path holds one of these is taken.
    prefer: tuple[str, ...] = ()
    # Files that the reader has placed: on a card, on `BACK`, or nowhere.
    placed: Mapping[str, str | None] = {}


class Doubt(NamedTuple):
    kind: Literal["order", "eighth", "knight", "double", "not-tarot"]
    files: tuple[str, ...]


class Placing:
    """Names count first, then numbers within a suit, and then bare numbers."""

    def __init__(self, faces: list[Clue], answers: Answers) -> None:
        self.cards: dict[str, Card] = {}
        self.doubts: list[Doubt] = []
        self.inferred = [clue.file for clue in faces if clue.misspelt]
        self._answers = answers
        words = {word for clue in faces for word in clue.words}
        self._thoth = len(words & _THOTH) > 1
        self.old_order = (
            self._thoth or bool(words & _MARSEILLE) or any("marseille" in naming.plain(c.file) for c in faces)
        )

        named = [clue for clue in faces if clue.card and (clue.card in MAJORS or self._thoth)]
        self.cards |= {clue.file: clue.card for clue in named if clue.card}
        # `world-map` may be the World. `RWS-world` surely is, among other files that begin with `RWS`.
        strange = Counter(word for clue in faces for word in clue.strange)
        self.inferred += [
            clue.file for clue in named if clue.number is None and any(strange[w] < 3 for w in clue.strange)
        ]
        self._courts([clue for clue in faces if clue.rank])
        numbered = [clue for clue in faces if clue.number is not None and clue.file not in self.cards]
        bare = [clue for clue in numbered if not (clue.suit or clue.major)]
        for suit in SUITS:
            bare += self._suit(suit, [clue for clue in numbered if clue.suit == suit])
        bare += self._majors([clue for clue in numbered if clue.major and not clue.suit])
        self._bare(self._among_named_majors(bare, named))

    def _doubt(self, doubt: Doubt, answer: object) -> None:
        """One answer settles all the doubts of a kind, so they are one question."""
        if doubt.files and answer is None:
            earlier = [file for each in self.doubts if each.kind == doubt.kind for file in each.files]
            self.doubts = [each for each in self.doubts if each.kind != doubt.kind]
            self.doubts.append(doubt._replace(files=(*earlier, *doubt.files)))

    def _courts(self, ranked: list[Clue]) -> None:
        """Thoth's are Princess, Prince, Queen and Knight. Elsewhere a Prince is the knight or the page."""
        ranks = {clue.rank for clue in ranked}
        ours = {"prince": "page" if {"knight", "king"} <= ranks else "knight"}
        if "king" not in ranks and "knight" in ranks and ("prince" in ranks or self._thoth):
            ours = (
                {"prince": "king"}
                if self._answers.knight == "knight"
                else {"prince": "knight", "knight": "king"}
            )
            files = tuple(clue.file for clue in ranked if clue.rank in ("knight", "prince"))
            self._doubt(Doubt("knight", files), self._answers.knight)
        self.cards |= {clue.file: f"{ours.get(clue.rank or '', clue.rank)}-of-{clue.suit}" for clue in ranked}

    def _suit(self, suit: str, clues: list[Clue]) -> list[Clue]:
        """Returns those whose numbers cannot be places in a suit."""
        numbers, cards = {clue.number or 0 for clue in clues}, self._group(suit)
        if len(numbers) > len(RANKS) + 2:
            return clues
        # From 0 to 13, or from 22 to 35: not the ranks, though they may well be in the order of the ranks.
        from_zero, past_king = (
            0 in numbers and len(RANKS) not in numbers,
            max(numbers, default=0) > len(RANKS),
        )
        if (from_zero and len(numbers) > 9) or (past_king and 1 not in numbers and len(numbers) > 2):
            self._run(clues, cards, min(numbers))
        else:
            self._number(clues, cards, 1)
        return []

    def _majors(self, clues: list[Clue]) -> list[Clue]:
        numbers = {clue.number or 0 for clue in clues}
        if len(numbers) > len(MAJORS) + 2:
            return clues
        if numbers and 0 not in numbers and max(numbers) >= len(MAJORS):
            self._run(clues, self._ordered(["majors"]), min(numbers))
        else:
            self._number(clues, self._group("majors"), 0)
        if self.old_order:
            self._doubt_eighth(clues)
        return []

    def _among_named_majors(self, bare: list[Clue], named: list[Clue]) -> list[Clue]:
        """`05_The_Guide` is the Hierophant, if the other majors are numbered as usual. Returns the rest."""
        usual = [
            clue for clue in named if clue.card in MAJORS and clue.number in naming.numbers_of(clue.card)
        ]
        if len(usual) < len(MAJORS) / 2:
            return bare
        free = [card for card in MAJORS if card not in self.cards.values()]
        swapped = any((clue.card, clue.number) in (("justice", 8), ("strength", 11)) for clue in usual)
        slots = self._group("majors", "justice" if swapped else None)
        for clue in bare:
            if (number := clue.number or 0) < len(slots) and slots[number] in free and not clue.suit:
                self.cards[clue.file] = slots[number]
                self.inferred.append(clue.file)
        if {"strength", "justice"} <= {*free}:
            self._doubt_eighth(bare)
        return [clue for clue in bare if clue.file not in self.cards]

    def _bare(self, clues: list[Clue]) -> None:
        """Numbers alone. They can only be the groups of cards that names have not filled."""
        taken = {*self.cards.values()}
        groups = [
            group for group in GROUPS if 2 * len(taken & {*self._group(group)}) < len(self._group(group))
        ]
        preferred = [
            c for c in clues if any(naming.plain(t) in naming.plain(c.file) for t in self._answers.prefer)
        ]
        clues, slots = preferred or clues, self._ordered(groups)
        numbers = sorted(clue.number or 0 for clue in clues)
        if not (clues and slots) or (taken and len(clues) < 10 and not self._answers.order):
            return
        if len(clues) > len(slots) + 4 and not self._answers.order:
            self.doubts.append(Doubt("not-tarot", tuple(clue.file for clue in clues)))
            return
        if len({*numbers}) < len(numbers) - 4 or numbers[-1] - numbers[0] > len(CARDS) + 20:
            # The numbers start again, or leap as a camera's do: only their order can count.
            ordered = sorted(clues, key=lambda clue: natural(clue.file))
            clues, first = [clue._replace(number=at) for at, clue in enumerate(ordered)], 0
        else:
            first = (
                numbers[0]
                if numbers[0] == 1 or len(clues) > len(slots) - 4 or numbers[-1] >= len(slots)
                else 0
            )
        self._run(clues, slots, first)
        self._doubt_eighth(clues)

    def _run(self, clues: list[Clue], slots: list[Card], first: int) -> None:
        self._number(clues, slots, first)
        self._doubt(Doubt("order", tuple(clue.file for clue in clues)), self._answers.order)

    def _number(self, clues: list[Clue], slots: list[Card], first: int) -> None:
        for clue in clues:
            if 0 <= (at := (clue.number or 0) - first) < len(slots):
                self.cards[clue.file] = slots[at]

    def _doubt_eighth(self, clues: list[Clue]) -> None:
        files = tuple(clue.file for clue in clues if self.cards.get(clue.file) in ("strength", "justice"))
        self._doubt(Doubt("eighth", files), self._answers.eighth)

    def _group(self, group: str, eighth: Card | None = None) -> list[Card]:
        if group != "majors":
            return [card for card in CARDS if group in (FACTS[card].suit, card)]
        swap = {"strength": "justice", "justice": "strength"}
        eighth = self._answers.eighth or eighth or ("justice" if self.old_order else "strength")
        return [swap.get(card, card) if eighth == "justice" else card for card in MAJORS]

    def _ordered(self, groups: list[str]) -> list[Card]:
        """The cards of these groups in the reader's order. Groups that it does not name come last."""
        order = dict.fromkeys((*(self._answers.order or ()), *GROUPS))
        wanted = [group for group in order if (group if group != "fool" else "majors") in groups]
        apart = {"fool"} & {*order}
        return [card for group in wanted for card in self._group(group) if card not in apart or group == card]


def natural(name: str) -> list[tuple[int, str]]:
    """So that 2 comes before 10."""
    return [
        (int(part), "") if part.isdecimal() else (-1, part)
        for part in re.split(r"(\d{1,18})", name.casefold())
    ]
