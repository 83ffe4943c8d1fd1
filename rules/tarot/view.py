"""What the reader may know: everything but the cards that lie face down, and which way they point."""

import datetime

from msgspec import Struct
from msgspec.structs import replace

from rules.game import Event, Seat
from rules.tarot import events as e
from rules.tarot.deck import Card, Face
from rules.tarot.events import Stage
from rules.tarot.extras import Extra
from rules.tarot.house_rules import Rules
from rules.tarot.ritual import Way
from rules.tarot.state import State


class Drawn(Struct, frozen=True):
    """A card in the spread. While it is face down, only its position is known."""

    position: str
    card: Card | None = None
    reversed: bool | None = None


class View(Struct, frozen=True):
    rules: Rules
    stage: Stage
    question: str
    note: str
    swirls: int
    way: Way | None
    # The sizes of piles 1, 2 and 3, once the deck has been cut.
    piles: tuple[int, ...]
    # How many cards are not on the cloth.
    fan: int
    drawn: tuple[Drawn, ...]
    finished: bool
    client: str = ""
    # Without one, the reading is of the day when it was begun.
    date: datetime.date | None = None
    shuffles: int = 0
    extras: tuple[Extra, ...] = ()

    @property
    def faces(self) -> tuple[Face, ...]:
        """The spread's cards that are face up."""
        return tuple(Face(d.card, bool(d.reversed)) for d in self.drawn if d.card)

    @property
    def size(self) -> int:
        """How many places there are on the cloth. The extra cards' come after the spread's positions."""
        return len(self.rules.positions) + len(self.extras)

    def face_at(self, at: int) -> Face | None:
        """The card at one of those places, if it is face up."""
        if (extra := at - len(self.rules.positions)) >= 0:
            return self.extras[extra].face
        return self.faces[at] if at < len(self.faces) else None

    @property
    def unnamed(self) -> int | None:
        """With a real deck, the place whose card is to be named next."""
        if self.stage not in ("fresh", "laid"):
            return None
        return next((at for at in range(len(self.drawn), self.size) if not self.face_at(at)), None)


def view(s: State, seat: Seat | None) -> View:
    keys = [position.key for position in s.rules.positions]
    face_up = (Drawn(keys[i], face.card, face.reversed) for i, face in enumerate(s.drawn[: s.revealed]))
    face_down = map(Drawn, keys[s.revealed : len(s.drawn)])
    return View(
        rules=s.rules,
        stage=s.stage,
        question=s.question,
        note=s.note,
        swirls=s.swirls,
        way=s.way,
        piles=(*s.cut, len(s.rules.cards) - sum(s.cut)) if s.cut else (),
        fan=len(s.deck),
        drawn=(*face_up, *face_down),
        finished=s.finished,
        client=s.client,
        date=s.date,
        shuffles=s.reshuffles + (s.stage not in ("fresh", "laid")),
        extras=s.extras,
    )


def redact(event: Event, seat: Seat | None) -> Event | None:
    match event:
        case e.Opened():
            return None
        case e.Shuffled() | e.Swirled() | e.Gathered() | e.Stacked() | e.Turned():
            return replace(event, deck="")
        case e.Drew(number):
            return e.Drew(number)
    return event
