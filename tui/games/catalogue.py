"""The games in this room."""

from typing import TYPE_CHECKING

from tui.live.catalogue import Catalogue, Corner, Offering
from tui.live.plugin import AnyPlugin
from tui.text.language import N_

if TYPE_CHECKING:
    from tui.screens.page import Page


def _blackjack() -> AnyPlugin:
    from tui.games.blackjack.plugin import PLUGIN

    return PLUGIN


def _zhajinhua() -> AnyPlugin:
    from tui.games.zhajinhua.plugin import PLUGIN

    return PLUGIN


def _duel() -> AnyPlugin:
    from tui.games.duel.plugin import PLUGIN

    return PLUGIN


def _tarot() -> AnyPlugin:
    from tui.games.tarot.plugin import PLUGIN

    return PLUGIN


def _drills() -> "Page":
    from tui.games.blackjack.drills import Drills

    return Drills()


def _journal() -> "Page":
    from tui.games.tarot.journal import Journal

    return Journal()


GAMES = Catalogue(
    blackjack=Offering(
        N_("Blackjack"),
        N_("Get nearer to 21 than the dealer, at five tables."),
        "green",
        _blackjack,
        Corner(N_("Blackjack drills"), N_("Quick questions, until the best move is a habit."), _drills),
    ),
    zhajinhua=Offering(
        N_("Zha Jin Hua"), N_("Three cards, and the nerve to bet on them unseen."), "red", _zhajinhua
    ),
    duel=Offering(
        N_("Duel"), N_("Eleven cards each, nothing dealt: only a guess at the other's mind."), "blue", _duel
    ),
    tarot=Offering(
        N_("Tarot"),
        N_("Shuffle, stir, cut and draw a reading with your own hands."),
        "violet",
        _tarot,
        Corner(N_("Tarot journal"), N_("Your readings, the card of the day and the whole deck."), _journal),
    ),
)
