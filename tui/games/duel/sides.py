"""The rules speak of host and guest. A person thinks of their own side and the other."""

from typing import NamedTuple

from rules.duel.cards import Cards
from rules.duel.rounds import ROLES, Role, Round
from rules.duel.view import Side, View
from tui.games.duel import _
from tui.text.layout import clip
from tui.text.seating import Seating

# Two names this long still fit the line of news.
LONGEST_NAME = 18


class Duellist(NamedTuple):
    role: Role
    name: str
    human: bool
    # Only a person who has the keyboard to themselves is spoken to as "you".
    you: bool
    side: Side
    wins: int

    def cards(self, played: Round) -> Cards:
        return played.host if self.role == "host" else played.guest

    def sum(self, played: Round) -> int:
        return played.sums[ROLES.index(self.role)]


def duellists(view: View, seating: Seating) -> tuple[Duellist, Duellist]:
    """The near side and the far. Friends keep their places, though each rematch swaps their roles."""
    host, guest = (
        Duellist(
            role,
            clip(seating.name(side.seat), LONGEST_NAME),
            human=side.seat in seating.people,
            you=seating.here == (side.seat,),
            side=side,
            wins=wins,
        )
        for role, side, wins in zip(ROLES, (view.host, view.guest), view.wins, strict=True)
    )
    return (host, guest) if host.you or (not guest.you and host.side.seat == 1) else (guest, host)


def chooser(view: View, seating: Seating) -> Duellist | None:
    """The person at this keyboard whose card is awaited. Of two, the host goes first."""
    here = (each for each in duellists(view, seating) if each.side.seat in seating.here)
    awaited = {each.role: each for each in here if not each.side.down}
    return None if view.winner else awaited.get("host") or awaited.get("guest")


def on_show(view: View, seating: Seating) -> Round:
    """A settled round stays on the table until a person lays the next card, however quick a bot is."""
    begun = view.current.host or any(each.human and each.side.down for each in duellists(view, seating))
    return view.current if begun or not view.earlier else view.earlier[-1]


def role_name(role: str) -> str:
    return _("Host") if role == "host" else _("Guest")
