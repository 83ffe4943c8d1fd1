"""The question that the analyser is asked, and its answers. Suits are gone here, and a picture is a ten."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import sub
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from rules.blackjack.hands import POINTS, Hand, count
from rules.blackjack.house_rules import Rules
from rules.blackjack.view import View
from rules.cards import Card, Cards

# An ace is 1.
Rank = int
Ranks = tuple[Rank, ...]
RANKS = range(1, 11)
ACE, TEN = 1, 10
# How many cards there are of each rank, aces first.
Counts = tuple[int, ...]
NO_CARDS: Counts = (0,) * len(RANKS)

# The dealer ends on a total up to 21, or in one of these two ways.
BUST, NATURAL = 22, 23
ENDINGS = 24
# Three more hands and four doubles: no round can use more bets than this.
AMPLE = 7
# No hand can take more cards than this, so it cannot empty a longer shoe.
MOST_DRAWN = 19
# Values closer than this differ by rounding alone.
TIE = 1e-9


class Position(Struct, frozen=True):
    rules: Rules
    hand: Ranks
    dealer: Ranks
    # The shoe, and with it the hole card if there is one, for the player cannot tell the two apart.
    unseen: Counts
    hole: bool
    # What is shuffled when the shoe runs out.
    discards: Counts = NO_CARDS
    # The verbs of the open moves.
    moves: tuple[str, ...] = ()
    # How many hands the player has, and the cards of those that still wait for their second.
    hands: int = 1
    waiting: Ranks = ()
    # How many more bets the chips would cover.
    spare: int = AMPLE
    # The last two matter only where the shoe may run out, since a card taken then changes what the dealer
    # draws. They are the totals of the hands that have stood, once for each bet on them, and whether
    # insurance hangs on a second card that the dealer has yet to take.
    stood: tuple[int, ...] = ()
    insured: bool = False

    @property
    def shoe(self) -> int:
        """How many cards can be drawn before the discards are needed."""
        return sum(self.unseen) - self.hole

    @property
    def peeks(self) -> bool:
        """Whether a dealer's natural would have ended the round before the player's turn."""
        return self.rules.casino and self.rules.peek

    @property
    def sought(self) -> Rank | None:
        """The rank that the dealer peeked for, and so does not have in the hole."""
        return ACE + TEN - self.dealer[0] if self.peeks and self.dealer in ((ACE,), (TEN,)) else None

    def refilled(self) -> Self:
        """The position when the next card is drawn. Once the shoe is empty, the one unseen card can only be
        the hole card, and the discards are the new shoe."""
        if self.shoe:
            return self
        dealer = (*self.dealer, *ranks_in(self.unseen))
        return replace(
            self, dealer=dealer, unseen=self.discards, hole=False, discards=NO_CARDS, insured=False
        )

    def last_card_gain(self, last: Counts) -> float:
        """What insurance gains if the player takes the shoe's last card, and leaves the dealer a discard."""
        return insurance_value(self.discards) - insurance_value(last) if self.insured else 0.0

    def next_card(self) -> dict[Rank, float]:
        """The chance of each rank. All the cards that a peek looked for are in the shoe."""
        p = self.refilled()
        sought, size = p.sought, sum(p.unseen)
        if sought is None:
            return {rank: p.unseen[rank - 1] / size for rank in RANKS}
        share = p.unseen[sought - 1] / p.shoe
        others = size - p.unseen[sought - 1]
        return {rank: (1 - share) * p.unseen[rank - 1] / others for rank in RANKS} | {sought: share}


class Odds(Struct, frozen=True):
    """With a peek, all of this is given that the dealer has no natural."""

    # By verb, in first bets.
    ev: Mapping[str, float]
    # The chance of each of the dealer's `ENDINGS`, if the player stands.
    dealer: tuple[float, ...]


class Opening(Struct, frozen=True):
    """Two cards and an upcard, at the start of a round."""

    chance: float
    # With best play, and before any peek.
    value: float
    # As in `Odds`. It is empty if the hand cannot be dealt, or is never played.
    ev: Mapping[str, float]


@lru_cache(maxsize=64)
def essentials(rules: Rules) -> Rules:
    """The rules without the keys that change no odds, so that tables alike in the rest share the caches."""
    return replace(
        rules, table="vegas" if rules.casino else rules.table, penetration=0.0, chips=1, min_bet=1, max_bet=1
    )


def ranks_of(cards: Iterable[Card]) -> Ranks:
    return tuple(sorted(map(POINTS.__getitem__, cards)))


def cards_of(ranks: Iterable[Rank]) -> Cards:
    """Cards to stand for some ranks when the rule book is asked about them."""
    return tuple("A23456789T"[rank - 1] + "s" for rank in ranks)


def hand_of(cards: Cards) -> Hand:
    return Hand(cards, *count(cards))


def tally(ranks: Iterable[Rank]) -> Counts:
    counts = [0] * len(RANKS)
    for rank in ranks:
        counts[rank - 1] += 1
    return tuple(counts)


def ranks_in(counts: Iterable[int]) -> Ranks:
    return tuple(rank for rank, copies in zip(RANKS, counts, strict=True) for _ in range(copies))


def full_shoe(decks: int) -> Counts:
    return (4 * decks,) * 9 + (16 * decks,)


def without(counts: Counts, ranks: Iterable[Rank]) -> Counts:
    left = list(counts)
    for rank in ranks:
        left[rank - 1] -= 1
    return tuple(left)


def next_shoe(view: View) -> Counts:
    """Between rounds, the cards from which the next will be dealt."""
    full = full_shoe(view.rules.decks)
    return full if view.shuffle_due else without(full, ranks_of(view.discards + view.face_up))


def insurance_value(unseen: Counts) -> float:
    """Half a bet, at 2 to 1, that one of these cards is a ten."""
    return (3 * unseen[TEN - 1] - sum(unseen)) / (2 * sum(unseen))


def _enough(discards: Counts, shoe: int) -> Counts:
    """A crowded table can use up every card, and then the round is called off. The analyser knows no such
    ending, so there it is given more discards like those that there are, or else another deck."""
    if shoe + sum(discards) > MOST_DRAWN:
        return discards
    return tuple(copies * MOST_DRAWN for copies in discards) if any(discards) else full_shoe(1)


def position_of(view: View, moves: tuple[str, ...]) -> Position:
    """The hand in play, as the player sees it."""
    hand, discards = view.hands[view.active], tally(map(POINTS.__getitem__, view.discards))
    hole = (view.hole_points,) if view.hole_points else ()
    left = tuple(map(sub, full_shoe(view.rules.decks), discards))
    standing = (earlier for earlier in view.hands[: view.active] if earlier.outcome is None)
    return Position(
        rules=essentials(view.rules),
        hand=ranks_of(hand.cards),
        dealer=ranks_of(view.dealer.cards) + hole,
        unseen=without(left, ranks_of(view.face_up) + hole),
        hole=view.dealer.hole and not hole,
        discards=_enough(discards, view.shoe),
        moves=moves,
        hands=sum(each.spot == hand.spot for each in view.hands),
        waiting=ranks_of(
            later.cards[0] for later in view.hands[view.active + 1 :] if later.spot == hand.spot
        ),
        spare=min(int(view.chips // hand.bet), AMPLE) if hand.bet else AMPLE,
        stood=tuple(earlier.total for earlier in standing for _ in range(1 + earlier.doubled)),
        insured=bool(view.insurance) and not view.rules.peek and bool(view.discards),
    )
