"""What happens on the cloth. A step that moves cards holds the whole `deck` as it then lay."""

import datetime
from typing import Annotated, Literal

from msgspec import Meta

from rules.game import Event, Player
from rules.tarot.deck import CARDS, Card
from rules.tarot.extras import Extra, Kind, PositionNumber
from rules.tarot.free_text import LONGEST_NOTE, ClientName, NoteText, QuestionText
from rules.tarot.house_rules import Rules
from rules.tarot.ritual import Way

# The last step taken. Cards are drawn and revealed at `turned`; `laid` is a reading from a real deck.
Stage = Literal["fresh", "shuffled", "swirled", "gathered", "cut", "stacked", "turned", "laid"]

# Cards as `ritual.pack` writes them.
Packed = Annotated[str, Meta(pattern=r"\A(?:[a-z-]+(?::[0-9]{1,3})?(?: |\Z))*\Z")]
Count = Annotated[int, Meta(ge=1, le=len(CARDS))]
Sizes = tuple[Count, Count]
Characters = Annotated[int, Meta(ge=0, le=LONGEST_NOTE)]


class Opened(Event, frozen=True):
    """A reading, at any step."""

    rules: Rules
    players: tuple[Player, ...]
    seed: str
    deck: Packed
    round: Literal[0, 1] = 0
    stage: Stage = "fresh"
    question: QuestionText = ""
    note: NoteText = ""
    swirls: Annotated[int, Meta(ge=0)] = 0
    way: Way | None = None
    cut: Sizes | None = None
    drawn: Packed = ""
    revealed: Annotated[int, Meta(ge=0, le=len(CARDS))] = 0
    # In a reading tried again: the cards that come up whichever are picked, and the cut that chance makes.
    staged: Packed = ""
    staged_cut: Sizes | None = None
    client: ClientName = ""
    date: datetime.date | None = None
    reshuffles: Annotated[int, Meta(ge=0)] = 0
    extras: tuple[Extra, ...] = ()
    taken_above_cut: Annotated[int, Meta(ge=0, le=len(CARDS))] = 0


class Asked(Event, frozen=True):
    text: QuestionText


class Noted(Event, frozen=True):
    text: NoteText


class Revised(Event, frozen=True):
    """A change to the note, so that a long one is not stored again with every few words."""

    at: Characters
    removed: Characters = 0
    text: NoteText = ""


class ClientNamed(Event, frozen=True):
    text: ClientName


class Dated(Event, frozen=True):
    date: datetime.date


class Shuffled(Event, frozen=True):
    deck: Packed = ""


class Swirled(Event, frozen=True):
    way: Way
    deck: Packed = ""


class Gathered(Event, frozen=True):
    deck: Packed = ""


class DeckCut(Event, frozen=True):
    """The sizes of piles 1 and 2. Pile 3 is the rest."""

    first: Count
    second: Count


class Stacked(Event, frozen=True):
    deck: Packed = ""


class Turned(Event, frozen=True):
    deck: Packed = ""


class Drew(Event, frozen=True):
    """The card at this number from the top goes face down to the next position. Nobody sees which."""

    number: Count
    card: Card = ""
    reversed: bool = False


class Revealed(Event, frozen=True):
    position: str
    card: Card
    reversed: bool


class Laid(Event, frozen=True):
    """A card from a real deck goes face up to the next position."""

    position: str
    card: Card
    reversed: bool


class Unlaid(Event, frozen=True):
    position: str


class DrewExtra(Event, frozen=True):
    """With a real deck this comes twice: with no card when it is asked for, and again when it is named."""

    kind: Kind
    position: PositionNumber = 0
    card: Card = ""
    reversed: bool = False


class UnlaidExtra(Event, frozen=True):
    """The last extra card from a real deck is taken back."""


#: All that can follow the opening.
AnyEvent = (
    Asked
    | Noted
    | Revised
    | ClientNamed
    | Dated
    | Shuffled
    | Swirled
    | Gathered
    | DeckCut
    | Stacked
    | Turned
    | Drew
    | Revealed
    | Laid
    | Unlaid
    | DrewExtra
    | UnlaidExtra
)
