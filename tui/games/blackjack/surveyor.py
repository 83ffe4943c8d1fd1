"""The simulation behind the ramp's page. It grows a batch at a time, and the cache keeps what there is."""

from functools import cached_property

from msgspec.structs import replace

from rules.blackjack.house_rules import Rules
from rules.blackjack.many_shoes.batches import BATCH, surveys
from rules.blackjack.many_shoes.book import book_for
from rules.blackjack.many_shoes.rounds import Book
from rules.blackjack.odds.position import essentials
from rules.blackjack.ramp import Indices
from rules.blackjack.survey import NO_ROUNDS, Survey, merged, rounds_in
from saves import cache
from tui.games.blackjack.odds import cache_name, chosen_plays


class Surveyor:
    ENOUGH = 100_000_000

    def __init__(self, rules: Rules, indices: Indices) -> None:
        self._rules, self._indices = replace(essentials(rules), penetration=rules.penetration), indices
        self._name = cache_name("survey", [self._rules, indices])
        self.survey = cache.load(self._name, Survey) or NO_ROUNDS

    @property
    def done(self) -> bool:
        return rounds_in(self.survey) >= self.ENOUGH

    def go_on(self) -> None:
        """This is for a thread. The seed is fixed, so everyone comes to the same figures for a table."""
        if (played := rounds_in(self.survey)) < self.ENOUGH:
            (more,) = surveys(self._book, "survey", played // BATCH, min(BATCH, self.ENOUGH - played))
            self.survey = merged(self.survey, more)
            cache.store(self._name, self.survey)

    @cached_property
    def _book(self) -> Book:
        return book_for(self._rules, [chosen_plays(self._rules, self._indices)])
