"""The coach's figures. A value is the match's expected result under best play: a win is 1 and a loss -1."""

from collections.abc import Sequence

from msgspec import Struct

from rules.duel import matrix
from rules.duel.cards import HAND, Card, Cards
from rules.duel.house_rules import Rules, Ties
from rules.duel.moves import Play
from rules.duel.position import position
from rules.duel.rounds import (
    ROLES,
    TURNS,
    Role,
    Round,
    Winner,
    cards_played,
    match_winner,
    result_for,
    scored,
    wins,
)
from rules.duel.solver import distinct, solver_for
from rules.duel.view import View
from rules.game import Verdict
from rules.moves import Legal, Move
from rules.refusal import Refusal

_DIGITS = 11
# A difference this small is left over from rounding, and is neither a mistake nor luck.
_NOISE = 1e-7


class Option(Struct, frozen=True):
    """One card in hand, and its share of the best mix.

    Its worth is what it gets against the best play that punishes it most, and its cost is how far that falls
    short of the position's value. A card costs nothing exactly when some best mix plays it.
    """

    card: str
    share: float
    worth: float
    cost: float


class Advice(Struct, frozen=True):
    """A position for one side. There are no options once the match is over."""

    value: float
    options: tuple[Option, ...] = ()

    @property
    def best(self) -> str:
        """The card that the best mix plays most often."""
        return max(self.options, key=lambda option: option.share).card

    def cost(self, card: str) -> float:
        return next(option.cost for option in self.options if option.card == card)


class Odds(Struct, frozen=True):
    """A position for both sides. `value` is the host's; a card's worth is to the side that holds it."""

    value: float
    host_mix: dict[str, float]
    guest_mix: dict[str, float]
    host_worth: dict[str, float]
    guest_worth: dict[str, float]
    round: int
    wins: tuple[int, int]
    sums: tuple[int, int]
    low_wins: bool
    winner: Winner | None


class Swing(Struct, frozen=True):
    """One turn in review. Exactly: after = before - i_gave + they_gave + luck.

    What a side gave is the cost of its card. Luck is how the two cards happened to meet, which includes a
    mistake that went unpunished.
    """

    round: int
    turn: int
    mine: Card
    theirs: Card
    # My own card if it cost nothing.
    best: str
    before: float
    after: float
    i_gave: float
    they_gave: float
    luck: float


class Review(Struct, frozen=True):
    """A match so far, for one side, with the totals of its turns. They add up exactly, as each turn does."""

    turns: tuple[Swing, ...]
    before: float
    after: float
    i_gave: float
    they_gave: float
    luck: float


def advise(view: View, role: Role) -> Advice:
    """The turn in play as it stood before any card went down, so the public view is enough."""
    return _advice(view.rules.ties, view.rounds, role)


def odds(rules: Rules, host: Cards, guest: Cards) -> Odds | Refusal:
    """The position after each side has shown these cards, in this order."""
    for role, cards in zip(ROLES, (host, guest), strict=True):
        for card in cards:
            if cards.count(card) > HAND.count(card):
                return Refusal("card-played-too-often", (role, card, HAND.count(card)))
    if len(host) != len(guest):
        return Refusal("uneven-turns", (len(host), len(guest)))
    rounds = scored(rules.ties, host, guest)
    if (turns := len(cards_played(rounds)[0])) < len(host):
        return Refusal("match-already-over", (turns,))
    hosts, guests = (_advice(rules.ties, rounds, role) for role in ROLES)
    return Odds(
        value=hosts.value,
        host_mix={option.card: option.share for option in hosts.options},
        guest_mix={option.card: option.share for option in guests.options},
        host_worth={option.card: option.worth for option in hosts.options},
        guest_worth={option.card: option.worth for option in guests.options},
        round=len(rounds),
        wins=wins(rounds),
        sums=rounds[-1].sums,
        low_wins=rounds[-1].low_wins,
        winner=match_winner(rounds),
    )


def verdict(view: View, legal: Legal, move: Move) -> Verdict | None:
    """None for a rematch, and in a turn where my card makes no difference whatever the other side plays."""
    if not isinstance(move, Play) or move not in legal or view.you is None:
        return None
    values = solver_for(view.rules.ties, view.you).turn(position(view.rounds, view.you)).values
    if all(max(column) - min(column) < _NOISE for column in zip(*values, strict=True)):
        return None
    advice = advise(view, view.you)
    cost = advice.cost(move.card)
    return Verdict(Play(advice.best) if cost else move, cost)


def review(view: View, role: Role) -> Review:
    """Every turn shown so far in this match."""
    ties, (host, guest) = view.rules.ties, cards_played(view.rounds)
    other: Role = "guest" if role == "host" else "host"
    mine, theirs = (host, guest) if role == "host" else (guest, host)
    stages = [scored(ties, host[:n], guest[:n]) for n in range(len(host) + 1)]
    advice = [_advice(ties, rounds, role) for rounds in stages]
    values = [_addable(each.value) for each in advice]
    turns = []
    for n, (card, reply) in enumerate(zip(mine, theirs, strict=True)):
        before, after = values[n : n + 2]
        i_gave = _addable(advice[n].cost(card))
        they_gave = _addable(_advice(ties, stages[n], other).cost(reply))
        luck = after - before + i_gave - they_gave
        # A crumb that rounding left over is no luck: it goes back to a figure that was rounded.
        if abs(luck) < _NOISE and i_gave:
            i_gave, luck = i_gave - luck, 0.0
        elif abs(luck) < _NOISE and they_gave:
            they_gave, luck = they_gave + luck, 0.0
        best = advice[n].best if i_gave else card
        turns.append(
            Swing(n // TURNS + 1, n % TURNS + 1, card, reply, best, before, after, i_gave, they_gave, luck)
        )
    return Review(
        turns=tuple(turns),
        before=values[0],
        after=values[-1],
        i_gave=sum((turn.i_gave for turn in turns), 0.0),
        they_gave=sum((turn.they_gave for turn in turns), 0.0),
        luck=sum((turn.luck for turn in turns), 0.0),
    )


def _advice(ties: Ties, rounds: Sequence[Round], role: Role) -> Advice:
    if winner := match_winner(rounds):
        return Advice(float(result_for(role, winner)))
    solver, at = solver_for(ties, role), position(rounds, role)
    value, mix, values = solver.solve(at)[0], solver.mix(at), solver.turn(at).values
    their_game = matrix.turned(values)
    options = []
    for card, row in zip(distinct(at.mine), values, strict=True):
        _, answer = matrix.solve(their_game, liking=[-cell for cell in row])
        worth = matrix.average(answer, row)
        if value - worth < _NOISE:
            worth = value
        options.append(Option(card, _tidy(mix[card]), _tidy(worth), _tidy(value - worth)))
    return Advice(_tidy(value), tuple(options))


def _tidy(number: float) -> float:
    """Without rounding noise, or a minus sign on zero."""
    return round(number, _DIGITS) + 0.0


def _addable(number: float) -> float:
    """The nearest multiple of a power of two. Floats add and subtract such numbers with no error."""
    return round(number * 2**36) / 2**36
