"""The value of a move by playing out every order of the cards through the real rules.

It shares nothing with the analyser. An order is spelled out only as far as the play reaches into it, and
orders that look alike to the player are answered with the same move.
"""

from collections import defaultdict

from msgspec.structs import replace

from rules.blackjack.game import GAME
from rules.blackjack.hands import POINTS, is_natural
from tests.rules.blackjack.staged import play, sight


class BruteForce:
    def __init__(self, state, *, whole_round=False):
        self.state, self.whole_round = state, whole_round
        self.unseen = (*filter(None, [state.hole]), *state.shoe)
        self.orders = [((), 1.0)]
        if state.peeked:
            self.orders = [(o, p) for o, p in self._longer((), 1.0) if not is_natural((*state.dealer, *o))]

    def value(self, *moves):
        """What is won in first bets, with the best play after `moves`: by the hand in play and those after
        it, or by all hands and the insurance."""
        return self._won(self.orders, moves) / sum(chance for _order, chance in self.orders)

    def _won(self, orders, moves):
        won, alike, orders = 0.0, defaultdict(list), list(orders)
        while orders:
            order, chance = orders.pop()
            state = play(self._arranged(order), *moves)
            if len(state.face_up) + bool(state.hole) > len(self.state.face_up) + len(order):
                orders += self._longer(order, chance)
            elif state.phase == "between":
                nets = [hand.net for hand in state.at(1).hands[self.state.at(1).active :]]
                won += (
                    chance
                    * float(sight(state)[0].net if self.whole_round else sum(nets))
                    / state.at(1).last_bets[0]
                )
            else:
                seen = tuple(POINTS[card] for card in state.face_up)
                alike[seen, GAME.legal(state, 1)].append((order, chance))
        for (_seen, legal), group in alike.items():
            won += max(self._won(group, (*moves, move)) for move in legal)
        return won

    def _longer(self, order, chance):
        rest = _less(self.unseen, order) or _less(self.state.discards, order[len(self.unseen) :])
        by_points = defaultdict(list)
        for card in rest:
            by_points[POINTS[card]].append(card)
        return [((*order, cards[0]), chance * len(cards) / len(rest)) for cards in by_points.values()]

    def _arranged(self, order):
        """What goes beyond the shoe comes first when the discards are shuffled."""
        shoe, first = order[: len(self.unseen)], order[len(self.unseen) :]
        shoe = (*shoe, *_less(self.unseen, shoe))
        if self.state.hole:
            return replace(self.state, hole=shoe[0], shoe=shoe[1:], first=first)
        return replace(self.state, shoe=shoe, first=first)


def _less(cards, taken):
    rest = list(cards)
    for card in taken:
        if card in rest:
            rest.remove(card)
    return rest
