"""Which moves are open, and why one is not."""

from collections.abc import Iterator

from rules.game import Seat
from rules.moves import Choice, Legal, Move, kinds
from rules.refusal import Refusal
from rules.tarot import moves as m
from rules.tarot.deck import FACTS
from rules.tarot.extras import MOST_CLARIFIERS, has_room
from rules.tarot.ritual import cuts, smallest_pile
from rules.tarot.state import State


def to_move(s: State) -> tuple[Seat, ...]:
    """Always the reader: even a finished reading takes a note."""
    return (1,)


def legal(s: State, seat: Seat) -> Legal:
    """The next step of the ritual comes first."""
    if seat != 1:
        return ()
    moves = list(_steps(s))
    if s.stage != "laid" and not s.finished:
        moves.append(m.Auto())
    if s.stage in ("fresh", "laid") and (s.unnamed or not s.full):
        moves.append(Choice(m.Lay, among=tuple(_lays(s))))
    if s.stage == "laid":
        moves.append(m.Unlay())
    within = range(len(s.note) + 1)
    words: tuple[type[Move], ...] = (m.Ask, m.Note, m.Add, m.Client, m.Date)
    return (*moves, *_extras(s), *map(Choice, words), Choice(m.Revise, (within, within)))


def _steps(s: State) -> Iterator[Move | Choice]:
    match s.stage:
        case "fresh":
            yield m.Shuffle()
        case "shuffled":
            yield from (m.Swirl(), m.Swirl("clockwise"), m.Swirl("counterclockwise"), m.Shuffle())
        case "swirled":
            yield from (m.Gather(), m.Swirl(), m.Swirl(s.way))
        case "gathered":
            yield m.Cut()
            for first, seconds in cuts(len(s.deck)).items():
                yield Choice(m.Cut, (range(first, first + 1), seconds))
        case "cut":
            yield m.Stack()
        case "stacked":
            yield m.Turn()
        case "turned":
            if not s.full:
                yield from (m.Draw(), Choice(m.Draw, (range(1, len(s.deck) + 1),)))
            if s.revealed < len(s.drawn):
                yield m.Reveal()


def _extras(s: State) -> Iterator[Move]:
    if s.full and s.deck and not s.unnamed:
        yield from (m.Clarify(n) for n in range(1, s.revealed + 1) if has_room(s.extras, "clarifier", n))
        if has_room(s.extras, "cut"):
            yield m.CutCard()
        if has_room(s.extras, "bottom"):
            yield m.BottomCard()


def _lays(s: State) -> Iterator[m.Lay]:
    laid = {face.card for face in s.faces}
    for card in s.rules.cards:
        if card not in laid:
            yield m.Lay(card)
            if s.rules.reversals:
                yield m.Lay(card, "reversed")


def why_not(s: State, seat: Seat, move: Move) -> Refusal:
    if seat == 1 and isinstance(move, m.Clarify | m.CutCard | m.BottomCard) and not s.unnamed:
        return _why_no_extra(s, move)
    if type(move) in kinds(legal(s, seat)):
        match move:
            case m.Swirl() if s.way:
                return Refusal("swirl-way-fixed", (s.way,))
            case m.Cut():
                return Refusal("bad-cut", (smallest_pile(len(s.deck)), len(s.deck)))
            case m.Draw():
                return Refusal("draw-out-of-range", (1, len(s.deck)))
            case m.Lay(card) if card not in FACTS:
                return Refusal("unknown-card", (card,))
            case m.Lay(card) if card not in s.rules.cards:
                return Refusal("card-not-in-deck", (card,))
            case m.Lay(card) if any(face.card == card for face in s.faces):
                return Refusal("card-already-laid", (card,))
            case m.Lay():
                return Refusal("no-reversals")
    return Refusal("not-now", (move.verb,))


def _why_no_extra(s: State, move: m.Clarify | m.CutCard | m.BottomCard) -> Refusal:
    if isinstance(move, m.Clarify) and not 1 <= move.position <= len(s.rules.positions):
        return Refusal("no-such-position", (len(s.rules.positions),))
    if not s.full:
        return Refusal("spread-not-full")
    if not s.deck:
        return Refusal("no-cards-left")
    if not isinstance(move, m.Clarify):
        return Refusal("already-shown")
    if move.position > s.revealed:
        return Refusal("still-face-down", (move.position,))
    return Refusal("enough-clarifiers", (MOST_CLARIFIERS,))
