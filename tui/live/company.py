"""The people in a room, as each of them is told of it; and what they may ask for besides a move."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.game import Player, Seat
from rules.moves import Move, kebab

LONGEST_NAME, LONGEST_CHAT = 40, 200
#: A seat is `empty` until someone takes it, and `away` while they are not connected. A chair that was
#: left is `vacant`: a guest may take it, but no bot stands in.
Presence = Literal["vacant", "empty", "bot", "away", "present", "ready"]
#: Why a visit is over: the room was closed, the guest was removed or gave up their seat, or they came in
#: again from elsewhere.
Ending = Literal["", "closed", "removed", "cashed-out", "replaced"]
Switchable = Literal["locked", "coach", "sharing"]


class Said(Struct, frozen=True):
    """A line of chat. A watcher has no seat."""

    number: int
    seat: Seat | None
    #: As it was then. The seat may be someone else's by now.
    name: str
    text: str


class Address(Struct, frozen=True):
    """The two ways in for one code: a link, and a whole `ssh` command."""

    url: str
    ssh: str

    @property
    def code(self) -> str:
        return self.url.rpartition("#")[2]


class Invitation(Struct, frozen=True):
    play: Address
    watch: Address
    #: Of the SSH host key.
    fingerprint: str
    reach: Literal["computer", "network", "public"]
    #: The seat that was last given back to someone, and its new address.
    given_back: tuple[Seat, Address] | None = None


class Company(Struct, frozen=True):
    seats: tuple[Presence, ...]
    host_seat: Seat | None = None
    #: The guests who have a seat from the next hand on, with their names.
    waiting: tuple[tuple[Seat, str], ...] = ()
    watchers: int = 0
    chat: tuple[Said, ...] = ()
    #: The number of the last line that was said before the latest move.
    old_chat: int = 0
    locked: bool = False
    coach: bool = False
    #: Whether the host shares what the game would keep from guests, such as a reading's question.
    sharing: bool = False
    #: The card that a player is pointing at for the watchers, by its place on the felt.
    pointed: int | None = None
    #: With a turn clock, the seconds that were left when this was sent.
    clock: int | None = None
    #: Whether a bot's move cannot be saved just now.
    stalled: bool = False
    #: For a seated guest, the way back to their seat. For the host, the invitation.
    rejoin: Address | None = None
    invitation: Invitation | None = None
    ended: Ending = ""
    #: False while a guest's own connection is being mended.
    connected: bool = True

    @property
    def awaits_reopening(self) -> bool:
        return self.ended == "closed" and not self.connected

    def name_at(self, seat: Seat, players: tuple[Player, ...]) -> str:
        """What the guest in a seat has called themselves. One who waits for it is not yet its player."""
        return dict(self.waiting).get(seat, players[seat - 1].name)

    def may_start_anew(self, seat: Seat | None) -> bool:
        """`NewGame` is for the host or, where there is none, for any player."""
        return seat is not None and self.host_seat in (None, seat)


class NewGame(Move, frozen=True):
    """Follows a game that is over with another, in a save of its own. The room answers it, and no rules."""


class Request(Struct, frozen=True, tag_field="type", tag=kebab, forbid_unknown_fields=True):
    pass


class Say(Request, frozen=True):
    text: str


class Rename(Request, frozen=True):
    name: str


class Point(Request, frozen=True):
    """Only for someone with a seat."""

    at: Annotated[int, Meta(ge=0, lt=1000)] | None


class HostRequest(Request, frozen=True):
    """What only the host may ask."""


class Switch(HostRequest, frozen=True):
    what: Switchable
    on: bool


class ForSeat(HostRequest, frozen=True):
    """Removes a seat's guest; gives them a new code for it; or has a bot play it while it is empty."""

    what: Literal["remove", "give-back", "bot"]
    seat: Seat


class Renew(HostRequest, frozen=True):
    """Makes both invitations anew. Those who have a seat keep it."""


class MoveOn(HostRequest, frozen=True):
    """Moves for whoever is awaited and away. Between hands, deals without those who are not ready."""


AnyRequest = Say | Rename | Point | Switch | ForSeat | Renew | MoveOn
