"""After a game that is over, another with the same company. The doors stay open, and every code works."""

import asyncio
from contextlib import ExitStack
from contextvars import copy_context
from typing import TypeVar

from msgspec.structs import replace

from rules.game import HUMAN, NOBODY, Player, Seat
from rules.refusal import Refusal
from saves import rooms
from saves.rooms import RoomRecord
from saves.saved_game import SavedGame
from tui.live.catalogue import Catalogue
from tui.live.order import Order
from tui.live.plugin import AnyPlugin
from tui.live.profile import Profile
from tui.live.table import LiveTable

V = TypeVar("V")


class RoomTable(LiveTable[V]):
    """A table whose save can give way to the next, under the same handles."""

    def __init__(self, games: Catalogue, saved: SavedGame) -> None:
        self._games, self._plugin = games, games.plugin(saved.game.name)
        super().__init__(saved, self._plugin.is_news)
        # A new save is named in the host's language, whoever asks for it.
        self._hosts_context, self._held = copy_context(), ExitStack()

    def close(self) -> None:
        self._held.close()

    async def start_anew(self, record: RoomRecord) -> RoomRecord:
        """Returns the new game's record. If this raises a Problem, the old game is still on the table."""
        players = tuple(_player(record, *each) for each in enumerate(self.players, 1))
        later = replace(
            record,
            taken=tuple(replace(each, waiting=False, after=0, excused=False) for each in record.taken),
            followed_by="",
        )

        def set_table(held: ExitStack) -> SavedGame:
            new = _new_game(self._plugin, Order(self._game, self._state.rules, players), Profile(self._games))
            rooms.keep_unplayed(new)
            rooms.store(new.id, later)
            saved = held.enter_context(rooms.opened(new.id, self._games.game))
            rooms.store(self.save_id, replace(record, followed_by=new.id))
            return saved

        with ExitStack() as held:
            saved = await asyncio.to_thread(self._hosts_context.run, set_table, held)
            async with self._queue:
                self._saved.close()
                self.close()
                self._saved, self.save_id, self._held = saved, saved.id, held.pop_all()
                self._take_stock()
                self._last_news = self._version
                self._publish(lambda _seat: [])
        return later


def _player(record: RoomRecord, seat: Seat, saved: Player) -> Player:
    """A guest who was waiting for a seat has it now."""
    taken = next((each for each in record.taken if each.seat == seat), None)
    if taken and taken.code:
        return Player(HUMAN, taken.name or ("" if taken.waiting else saved.name))
    return Player(HUMAN) if taken and saved.human else saved


def _new_game(plugin: AnyPlugin, order: Order, profile: Profile) -> SavedGame:
    """A game starts with every chair filled, so one that was left is filled and cleared again."""
    game, players = order.game, order.players
    order.players = tuple(Player(HUMAN) if player.kind == NOBODY else player for player in players)
    saved = order.set_table(profile)
    assert not isinstance(saved, Refusal) and plugin.seat_moves
    state, mover = saved.state, next(seat for seat, player in enumerate(players, 1) if player.human)
    for seat in (seat for seat, player in enumerate(players, 1) if player.kind == NOBODY):
        cleared = game.step(state, mover, plugin.seat_moves.leave(seat))
        assert not isinstance(cleared, Refusal)
        state = cleared[0]
    opening = game.snapshot(state)
    assert opening
    return SavedGame.new(game, opening, saved.chapter.header.name)
