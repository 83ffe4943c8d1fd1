"""Who sits where, and what they are called."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.game import Player, Seat
from tui.text.layout import clip


class Seating(NamedTuple):
    """Who is at the table, and whose eyes we look through. With no viewer, we see what everyone does."""

    players: tuple[Player, ...]
    names: tuple[str, ...]
    viewer: Seat | None
    #: The people at this keyboard. Others may be playing from elsewhere.
    here: tuple[Seat, ...] = ()
    #: In a room, a word for each seat: who is ready, away, or yet to come.
    presence: tuple[str, ...] = ()

    def name(self, seat: Seat) -> str:
        return self.names[seat - 1]

    @property
    def people(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, player in enumerate(self.players, 1) if player.human)

    def say(self, to_player: str, to_watcher: str, *numbers: object, **values: object) -> str:
        """At a table for one, a sentence is to the player, or about `{name}` for someone who watches."""
        return (to_player if self.here else to_watcher).format(*numbers, name=self.names[0], **values)

    def brief(self, cells: int = 14) -> "Seating":
        """With names short enough for a line that cannot wrap, or a panel that one could fill."""
        return self._replace(names=tuple(clip(name, cells) for name in self.names))


def told_apart(names: Sequence[str]) -> tuple[str, ...]:
    """Namesakes are told apart by their seats."""
    return tuple(f"{name}({seat})" if names.count(name) > 1 else name for seat, name in enumerate(names, 1))
