"""The computer's players. Each chooses from its view, where the other's face-down card does not show."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations
from math import comb

from rules.chance import Dice
from rules.duel.cards import POINTS, REVERSE
from rules.duel.house_rules import Ties
from rules.duel.moves import Play, Rematch
from rules.duel.position import Position, position, round_number, turns_left
from rules.duel.rounds import ROUNDS, Role, favour, round_result
from rules.duel.solver import solver_for
from rules.duel.view import View
from rules.game import Bot
from rules.moves import Legal, Move

# A way to play: the weight that it gives each card. Whole numbers add up alike on every machine.
Weights = dict[str, int]
Style = Callable[[Position, Ties, Role], Weights]

# What `tricky` thinks a card is worth in a later round, where winning this round is 100 and losing it -100.
KEEPING = {"1": 4, "2": 6, "3": 12, "4": 20, "5": 28, "6": 36, REVERSE: 40}
# It picks among the plans that are this close to its best, so that it cannot be read like a book.
LEEWAY = 8


def random(at: Position, ties: Ties, role: Role) -> Weights:
    """Any card in hand, as if drawn blind."""
    return Counter(at.mine)


def greedy(at: Position, ties: Ties, role: Role) -> Weights:
    """The highest number, or the lowest while low wins. Nine numbers last the match, so never a Reverse."""
    numbers = at.mine.replace(REVERSE, "")
    return {min(numbers) if at.low_wins else max(numbers): 1}


def tricky(at: Position, ties: Ties, role: Role) -> Weights:
    """Plans the rest of the round, to win it cheaply, and keeps a Reverse for its last turn.

    Its weakness is that it takes the other side's cards to come at random.
    """
    turns, tie = turns_left(at.mine), favour(ties, role)
    replies = Counter(map(_effect, combinations(at.theirs, turns)))

    def promise(plan: tuple[str, ...]) -> int:
        points, reverses = _effect(plan)
        results = sum(
            count * round_result(at.margin + points - theirs, at.low_wins ^ reverses ^ they_reverse, tie)
            for (theirs, they_reverse), count in replies.items()
        )
        spent = sum(KEEPING[card] for card in plan) if round_number(at.mine) < ROUNDS else 0
        # With a round lost, there may be no later one to save for.
        return 100 * results // comb(len(at.theirs), turns) - (spent // 2 if at.lead < 0 else spent)

    plans = {plan: promise(plan) for plan in dict.fromkeys(combinations(at.mine, turns))}
    good_enough = max(plans.values()) - (LEEWAY if turns > 1 else 0)
    good = [plan for plan, worth in plans.items() if worth >= good_enough]
    return Counter(card for plan in good for card in _playable_now(plan))


def _playable_now(plan: tuple[str, ...]) -> Sequence[str]:
    """A plan's numbers go before its Reverses."""
    return [card for card in plan if card != REVERSE] or plan


@cache
def _effect(cards: tuple[str, ...]) -> tuple[int, bool]:
    """What these cards add to a sum, and whether they turn the round over."""
    return sum(POINTS[card] for card in cards), cards.count(REVERSE) % 2 == 1


def perfect(at: Position, ties: Ties, role: Role) -> Weights:
    """A Nash equilibrium: no way of playing gains on it in the long run."""
    return {card: round(share * 2**40) for card, share in solver_for(ties, role).mix(at).items()}


def _bot(style: Style) -> Bot[View]:
    def move(view: View, legal: Legal, dice: Dice) -> Move:
        if Rematch() in legal:
            return Rematch()
        assert view.you is not None
        weights = style(position(view.rounds, view.you), view.rules.ties, view.you)
        return Play(dice.weighted(list(weights), list(weights.values())))

    return move


STYLES: dict[str, Style] = {"random": random, "greedy": greedy, "tricky": tricky, "perfect": perfect}
BOTS = {name: _bot(style) for name, style in STYLES.items()}
