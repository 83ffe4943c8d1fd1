"""A practice table for tests. The last seat deals, so seat 1 acts first."""

from msgspec.structs import replace

from rules.cards import unpile
from rules.game import HUMAN, Player
from rules.moves import parse_move
from rules.refusal import Refusal
from rules.zhajinhua.game import GAME
from rules.zhajinhua.house_rules import Rules


class Table:
    def __init__(self, *hands, stacks=None, kinds=None, **keys):
        """Deals one of `hands` to each seat that can ante. Any `stacks` must add up to the table's chips."""
        first = tuple(card for cards in zip(*map(unpile, hands), strict=True) for card in cards)
        if stacks:
            keys["chips"] = sum(stacks) // len(stacks)
        players = tuple(map(Player, kinds or [HUMAN] * len(stacks or hands)))
        opening = GAME.start(Rules(**keys), players, "test", first)
        self.state = GAME.restore(replace(opening, chips=stacks) if stacks else opening)
        self.events = []
        self.play("deal")

    def attempt(self, text):
        return GAME.step(self.state, GAME.to_move(self.state)[0], parse_move(text, GAME.moves))

    def play(self, moves):
        """Makes each move, with commas between them, for whoever is to move."""
        for text in moves.split(","):
            result = self.attempt(text)
            assert not isinstance(result, Refusal), (text, result)
            self.state, events = result
            self.events += events
            assert GAME.check(self.state) is None
        return self

    def view(self, seat=None):
        return GAME.view(self.state, seat)

    def legal(self):
        return GAME.legal(self.state, self.state.turn)

    def told(self, seat):
        return [told for event in self.events if (told := GAME.redact(event, seat))]

    def knows(self, seat):
        """Whose cards are in a seat's view."""
        return [place.seat for place in self.view(seat).seats if place.cards]

    @property
    def chips(self):
        return [place.chips for place in self.view().seats]

    @property
    def statuses(self):
        return [place.status for place in self.view().seats]
