"""A reading as it stands, and how each event changes it."""

import datetime
from collections.abc import Iterable, Sequence
from typing import assert_never, get_args

from msgspec.structs import replace

from rules import game
from rules.game import Fault
from rules.tarot import events as e
from rules.tarot.deck import Card, Face
from rules.tarot.events import Sizes, Stage
from rules.tarot.extras import Extra, has_room
from rules.tarot.free_text import LONGEST_NOTE, revised
from rules.tarot.house_rules import Rules
from rules.tarot.ritual import DOWN, LEFT, RIGHT, UP, Deck, Lying, Way, compass, cuts, pack, unpack
from rules.tarot.spreads import misplaced
from rules.tuples import replaced


class State(game.State, frozen=True):
    rules: Rules
    stage: Stage
    question: str
    note: str
    client: str
    date: datetime.date | None
    # The cards that are not on the cloth, from the bottom up.
    deck: Deck
    # Shuffles after the first.
    reshuffles: int
    swirls: int
    way: Way | None
    cut: Sizes | None
    # The cards in the spread, in the order of its positions. The first `revealed` of them are face up.
    drawn: tuple[Face, ...]
    revealed: int
    extras: tuple[Extra, ...]
    # How many cards have left piles 1 and 2, by which the cut is found again in the fan.
    taken_above_cut: int
    staged: tuple[Face, ...]
    staged_cut: Sizes | None

    @property
    def full(self) -> bool:
        return len(self.drawn) == len(self.rules.positions)

    @property
    def finished(self) -> bool:
        return self.revealed == len(self.rules.positions)

    @property
    def faces(self) -> tuple[Face, ...]:
        """Every card that has left the deck: the spread's, and then the extra ones."""
        return (*self.drawn, *(extra.face for extra in self.extras if extra.face))

    @property
    def unnamed(self) -> Extra | None:
        """The extra card from a real deck that is waiting to be named."""
        return self.extras[-1] if self.extras and not self.extras[-1].card else None

    @property
    def cut_depth(self) -> int:
        """The cut card's number in the fan, from the top."""
        return max(sum(self.cut or ()) - self.taken_above_cut, 1)


def restore(o: e.Opened) -> State:
    return State(
        rules=o.rules,
        players=o.players,
        seed=o.seed,
        number=o.round,
        stage=o.stage,
        question=o.question,
        note=o.note,
        deck=unpack(o.deck),
        swirls=o.swirls,
        way=o.way,
        cut=o.cut,
        drawn=_unpack_faces(o.drawn),
        revealed=o.revealed,
        staged=_unpack_faces(o.staged),
        staged_cut=o.staged_cut,
        client=o.client,
        date=o.date,
        reshuffles=o.reshuffles,
        extras=o.extras,
        taken_above_cut=o.taken_above_cut,
    )


def snapshot(s: State) -> e.Opened:
    """There is one at every step, since swirls and edits of the note have no end."""
    return e.Opened(
        rules=s.rules,
        players=s.players,
        seed=s.seed,
        deck=pack(s.deck),
        round=1 if s.number else 0,
        stage=s.stage,
        question=s.question,
        note=s.note,
        swirls=s.swirls,
        way=s.way,
        cut=s.cut,
        drawn=_pack_faces(s.drawn),
        revealed=s.revealed,
        staged=_pack_faces(s.staged),
        staged_cut=s.staged_cut,
        client=s.client,
        date=s.date,
        reshuffles=s.reshuffles,
        extras=s.extras,
        taken_above_cut=s.taken_above_cut,
    )


def _pack_faces(faces: Iterable[Face]) -> str:
    return pack(Lying(face.card, DOWN if face.reversed else UP) for face in faces)


def _unpack_faces(text: str) -> tuple[Face, ...]:
    return tuple(Face(card, {UP: False, DOWN: True}[direction]) for card, direction in unpack(text))


def evolve(s: State, event: e.AnyEvent) -> State:
    s = replace(s, number=1)
    match event:
        case e.Asked(text):
            return replace(s, question=text)
        case e.Noted(text):
            return replace(s, note=text)
        case e.Revised(at, removed, text):
            return replace(s, note=revised(s.note, at, removed, text))
        case e.ClientNamed(text):
            return replace(s, client=text)
        case e.Dated(date):
            return replace(s, date=date)
        case e.Shuffled(deck):
            reshuffles = s.reshuffles + (s.stage == "shuffled")
            return replace(s, stage="shuffled", deck=unpack(deck), reshuffles=reshuffles)
        case e.Swirled(way, deck):
            return replace(s, stage="swirled", deck=unpack(deck), way=way, swirls=s.swirls + 1)
        case e.Gathered(deck):
            return replace(s, stage="gathered", deck=unpack(deck))
        case e.DeckCut(first, second):
            return replace(s, stage="cut", cut=(first, second))
        case e.Stacked(deck):
            return replace(s, stage="stacked", deck=unpack(deck))
        case e.Turned(deck):
            return replace(s, stage="turned", deck=unpack(deck))
        case e.Drew(_, card, upside_down):
            return _placed(s, card, upside_down)
        case e.Revealed(_, card, upside_down):
            drawn = replaced(s.drawn, s.revealed, Face(card, upside_down))
            return replace(s, drawn=drawn, revealed=s.revealed + 1)
        case e.Laid(_, card, upside_down):
            return replace(_placed(s, card, upside_down), stage="laid", revealed=s.revealed + 1)
        case e.Unlaid():
            kept, rest = s.drawn[:-1], (*s.deck, Lying(s.drawn[-1].card))
            return replace(s, stage="laid" if kept else "fresh", deck=rest, drawn=kept, revealed=len(kept))
        case e.DrewExtra(kind, position, card, upside_down):
            earlier = s.extras[:-1] if s.unnamed else s.extras
            return replace(
                _taken(s, card), extras=(*earlier, Extra(kind, position, card or None, upside_down))
            )
        case e.UnlaidExtra():
            back = s.extras[-1].card
            return replace(s, deck=(*s.deck, Lying(back)) if back else s.deck, extras=s.extras[:-1])
        case _:
            assert_never(event)


def _placed(s: State, card: Card, upside_down: bool) -> State:
    return replace(_taken(s, card), drawn=(*s.drawn, Face(card, upside_down)))


def _taken(s: State, card: Card) -> State:
    above = s.cut is not None and any(lying.card == card for lying in s.deck[-s.cut_depth :])
    deck = tuple(lying for lying in s.deck if lying.card != card)
    return replace(s, deck=deck, taken_above_cut=s.taken_above_cut + above)


def directions(s: State) -> Sequence[int]:
    """The ways in which a card of the deck can point at this stage."""
    if s.stage == "swirled":
        return compass(s.rules.directions)
    if s.stage in ("gathered", "cut", "stacked"):
        return (RIGHT, LEFT)
    return (UP, DOWN) if s.stage == "turned" else (UP,)


def check(s: State) -> Fault | None:
    if sorted([lying.card for lying in s.deck] + [face.card for face in s.faces]) != sorted(s.rules.cards):
        return "cards"
    if len({face.card for face in s.staged}.intersection(s.rules.cards)) != len(s.staged):
        return "cards"
    possible = _ritual_is_possible(s) and _spread_is_possible(s) and _extras_are_possible(s)
    return None if possible and len(s.note) <= LONGEST_NOTE else "position"


def _ritual_is_possible(s: State) -> bool:
    def reached(stage: Stage) -> bool:
        order = get_args(Stage)
        return s.stage != "laid" and order.index(s.stage) >= order.index(stage)

    sizes = cuts(len(s.rules.cards))
    return (
        (s.number == 1 or s.stage == "fresh")
        and {lying.direction for lying in s.deck}.issubset(directions(s))
        and reached("swirled") == (s.swirls > 0) == (s.way is not None)
        and reached("cut") == (s.cut is not None)
        and all(cut[1] in sizes.get(cut[0], ()) for cut in (s.cut, s.staged_cut) if cut)
    )


def _extras_are_possible(s: State) -> bool:
    if s.extras and not (s.finished if s.stage == "laid" else s.full and not s.unnamed):
        return False
    return all(extra.card for extra in s.extras[:-1]) and all(
        has_room(s.extras[:at], extra.kind, extra.position)
        and (1 <= extra.position <= s.revealed if extra.kind == "clarifier" else extra.position == 0)
        for at, extra in enumerate(s.extras)
    )


def _spread_is_possible(s: State) -> bool:
    if len(s.rules.positions) > len(s.rules.cards) or misplaced(s.rules.positions) is not None:
        return False
    if not s.rules.reversals and any(face.reversed for face in (*s.faces, *s.staged)):
        return False
    if not s.revealed <= len(s.drawn) <= len(s.rules.positions):
        return False
    if s.stage == "laid":
        return s.revealed == len(s.drawn) > 0
    if s.stage == "turned":
        return all(drawn == staged for drawn, staged in zip(s.faces, s.staged, strict=False))
    return not s.drawn
