"""The scoreboard: everyone who has played, at the table or gone. The nets add up to nothing."""

from typing import NamedTuple

from rules.cards import Cards, unpile
from rules.game import Player, Seat
from rules.zhajinhua.view import View


class Standing(NamedTuple):
    seat: Seat
    bought: int
    chips: int
    best: Cards
    #: Who it is, if they have left.
    gone: Player | None = None

    @property
    def net(self) -> int:
        return self.chips - self.bought


def standings(view: View) -> list[Standing]:
    """By seat, and then those who have left. A hand counts once it is over."""
    settled = view.phase in ("between", "over")
    seated = [
        Standing(place.seat, purse.bought, place.chips - (0 if settled else place.net), unpile(purse.best))
        for place, purse in zip(view.seats, view.purses, strict=True)
        if place.status != "empty"
    ]
    gone = [Standing(g.seat, g.purse.bought, g.chips, unpile(g.purse.best), g.player) for g in view.gone]
    return seated + gone
