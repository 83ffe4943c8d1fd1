"""A request for a new table, from the form or the command line."""

import re
import secrets
from contextlib import suppress
from dataclasses import dataclass

from rules.cards import Cards
from rules.game import HUMAN, AnyGame, Player
from rules.house_rules import Rules
from rules.names import as_seed, bad_name
from rules.refusal import Refusal
from saves import clock
from saves.problem import Problem
from saves.saved_game import SavedGame
from tui.live.profile import Profile


@dataclass
class Order:
    game: AnyGame
    rules: Rules
    players: tuple[Player, ...]
    name: str | None = None
    seed: str | None = None
    first: Cards = ()
    #: The deal of the day, which is for the usual table only, so that everyone has the same cards.
    daily: bool = False

    @classmethod
    def usual(cls, game: AnyGame, *, daily: bool = False) -> "Order":
        return cls(game, next(iter(game.presets.values())), game.players, daily=daily)

    def set_table(self, profile: Profile) -> SavedGame | Refusal:
        if refusal := bad_seating(self.game, self.players, (HUMAN, *self.game.bots)):
            return refusal
        if not any(player.human for player in self.players):
            return Refusal("no-person")
        typed = [self.name, self.seed, *(player.name or None for player in self.players)]
        if refusal := next(filter(None, (bad_name(text) for text in typed if text is not None)), None):
            return refusal
        if self.name and profile.store.taken(self.name):
            return Refusal("name-taken", (self.name,))
        day = clock.now().date().isoformat() if self.daily else ""
        # No typed seed starts with a space, so none can show today's cards beforehand.
        seed = f" deal of the day {day}" if day else as_seed(self.seed or secrets.token_hex(16))
        opening = self.game.start(self.rules, self.players, seed, self.first)
        if isinstance(opening, Refusal):
            return opening
        name = self.name or _next_name(profile, self.game.name)
        practice = bool(self.seed or self.first or (day and profile.store.dealt(self.game.name, day)))
        return SavedGame.new(self.game, opening, name, practice=practice, daily=day)


def _next_name(profile: Profile, game: str) -> str:
    """`Blackjack 3`. A clash with a save that a cold cache hides is harmless: the list tells them apart."""
    title, numbers = profile.games.title(game), [0]
    with suppress(Problem):
        for entry in profile.store.entries(most_reads=10):
            if found := re.fullmatch(rf"{re.escape(title)} ([0-9]{{1,9}})", entry.name):
                numbers.append(int(found[1]))
    return f"{title} {max(numbers) + 1}"


def bad_seating(game: AnyGame, players: tuple[Player, ...], kinds: tuple[str, ...]) -> Refusal | None:
    if len(players) not in game.seats:
        return Refusal("seat-count", (game.seats[0], game.seats[-1]))
    for player in players:
        if player.kind not in kinds:
            return Refusal("unknown-player", (player.kind, ", ".join(kinds)))
    return None
