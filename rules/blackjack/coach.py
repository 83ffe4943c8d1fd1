"""The coach: what each open move is worth, which is best, and why. It is given the view and nothing else."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.blackjack.chart import PLAYS, basic_move
from rules.blackjack.decide import stands_by_itself
from rules.blackjack.hands import POINTS, Hand
from rules.blackjack.house_rules import BANKER_MOST_CARDS, Rules
from rules.blackjack.legal import hand_moves
from rules.blackjack.moves import Bet, Decline, Insure, Stand
from rules.blackjack.odds import FIRST_CARDS, analyse
from rules.blackjack.odds import house_edge as house_edge
from rules.blackjack.odds.position import (
    ACE,
    AMPLE,
    BUST,
    MOST_DRAWN,
    NO_CARDS,
    RANKS,
    TEN,
    TIE,
    Counts,
    Position,
    essentials,
    full_shoe,
    hand_of,
    insurance_value,
    position_of,
    ranks_of,
    tally,
    without,
)
from rules.blackjack.reasons import Code, Reason, why
from rules.blackjack.view import View
from rules.cards import Card, Cards, surplus
from rules.moves import Legal, Move, choice
from rules.refusal import Refusal

# What makes the best move differ from basic strategy: the other cards seen since the shuffle, too few chips
# to follow a split through, or the very cards that make up this total.
Cause = Literal["seen-cards", "few-chips", "own-cards"]


class Advice(Struct, frozen=True):
    # Each open move's value in first bets, by verb, the best first. Insurance is valued by what it adds to
    # the round, and a bet at `banker` for each chip staked.
    ev: Mapping[str, float]
    best: Move
    # If the player stands; None while insurance is on offer.
    dealer_bust: float | None
    reason: Reason
    basic: Move
    # None where the best move is basic strategy's.
    differs: Cause | None = None

    def cost(self, move: Move) -> float:
        """What an open move gives away, in first bets."""
        loss = self.ev[self.best.verb] - self.ev[move.verb]
        return loss if loss > TIE else 0.0


def advise(view: View, legal: Legal) -> Advice | None:
    """None between rounds, when there are no cards to judge."""
    if Insure() in legal:
        return _on_insurance(view)
    if Stand() in legal:
        return _on_hand(position_of(view, _verbs(legal)), view.hands[view.active], legal)
    if view.phase == "dealing" and (bets := choice(legal, Bet)):
        return _on_deal(view, bets.ranges[0])
    return None


def best_move(view: View, legal: Legal) -> Move:
    """The best way to play a hand or to answer the offer of insurance, without the explanation."""
    if Insure() in legal:
        return _on_insurance(view).best
    return _best(position_of(view, _verbs(legal)))


def appraise(
    rules: Rules, cards: Cards, up: Card, seen: Cards = (), *, suits_matter: bool = True
) -> Advice | Refusal:
    """Advice on a first hand with chips to spare, when the cards `seen` have left the shoe as well.

    Where the suits were made up, as for a bare `5 5`, only the number of cards of each value is checked.
    """
    hand, out = hand_of(cards), (*cards, up, *seen)
    if len(cards) < 2:
        return Refusal("hand-too-short", (2,))
    if hand.total > 21:
        return Refusal("hand-bust", (hand.total,))
    if rules.banker and len(cards) > BANKER_MOST_CARDS:
        return Refusal("hand-too-long", (BANKER_MOST_CARDS,))
    if suits_matter and (refusal := surplus(out, rules.decks)):
        return refusal
    unseen = _left_after(rules, out)
    if isinstance(unseen, Refusal):
        return unseen
    if rules.peek and not any(unseen):
        return Refusal("no-hole-card")
    legal = (Stand(),) if stands_by_itself(rules, hand) else hand_moves(rules, hand, 1, Decimal(0))
    discards = tally(ranks_of(seen))
    p = Position(
        essentials(rules), ranks_of(cards), (POINTS[up],), unseen, rules.peek, discards, _verbs(legal)
    )
    if p.sought and unseen[p.sought - 1] == sum(unseen):
        return Refusal("dealer-has-natural")
    return _on_hand(p, hand, legal)


def edge_after(rules: Rules, seen: Cards) -> float | Refusal:
    """The house edge of a round that is dealt from what is left when the cards `seen` are out."""
    shoe = _left_after(rules, seen)
    if isinstance(shoe, Refusal):
        return shoe
    return house_edge(rules, shoe) if sum(shoe) >= FIRST_CARDS else Refusal("no-round-left", (FIRST_CARDS,))


def _left_after(rules: Rules, out: Cards) -> Counts | Refusal:
    shoe = full_shoe(rules.decks)
    left = without(shoe, ranks_of(out))
    for rank in RANKS:
        if left[rank - 1] < 0:
            return Refusal("too-many-of-value", ("A" if rank == ACE else str(rank), shoe[rank - 1]))
    return left


def _on_hand(p: Position, hand: Hand, legal: Legal) -> Advice:
    odds, basic = analyse(p), basic_move(p.rules, hand, p.dealer[0], legal)
    best = basic if _as_good(basic, p) else _best(p)
    ranked = sorted(odds.ev, key=lambda verb: (verb != best.verb, -odds.ev[verb]))
    ev = {verb: odds.ev[verb] for verb in ranked}
    cause = None if best == basic else _cause(best, p)
    return Advice(ev, best, odds.dealer[BUST], why(p, odds, best.verb), basic, cause)


def _cause(best: Move, p: Position) -> Cause:
    """Puts the other cards back, and then the chips, to see which of them the best move needs."""
    up = p.dealer[:1]
    unseen = without(full_shoe(p.rules.decks), p.hand + up)
    fresh = replace(p, dealer=up, unseen=unseen, hole=p.rules.peek, discards=NO_CARDS, insured=False)
    if not _as_good(best, fresh):
        return "seen-cards"
    return "own-cards" if _as_good(best, replace(fresh, spare=AMPLE)) else "few-chips"


def _best(p: Position) -> Move:
    ev = analyse(p).ev
    return PLAYS[max(ev, key=ev.__getitem__)]


def _as_good(move: Move, p: Position) -> bool:
    ev = analyse(p).ev
    return ev[move.verb] >= max(ev.values()) - TIE


def _on_insurance(view: View) -> Advice:
    """Half a bet, at 2 to 1, that the dealer's second card is a ten, and what it does to the hand."""
    p, hand = position_of(view, ()), view.hands[view.active]
    unseen = p.unseen if any(p.unseen) else p.discards
    alone = value = insurance_value(unseen)
    spare = min(int((view.chips - Decimal(hand.bet) / 2) // hand.bet), AMPLE)
    insured = replace(p, spare=spare, insured=not p.peeks and 0 < p.shoe <= MOST_DRAWN)
    played = 1 - p.peeks * unseen[TEN - 1] / sum(unseen)
    if insured != p and played and hand.total < 21:
        value += played * (_worth(insured, hand) - _worth(p, hand))
    pays = value > TIE
    code: Code = "insurance-pays" if pays else "insurance-loses"
    if pays != (alone > 0):
        code = "insurance-takes-chips" if alone > 0 and spare < p.spare else "insurance-last-card"
    reason = Reason(code, {"tens": unseen[TEN - 1], "unseen": sum(unseen)})
    if pays:
        return Advice({"insure": value, "decline": 0.0}, Insure(), None, reason, Decline(), "seen-cards")
    return Advice({"decline": 0.0, "insure": value}, Decline(), None, reason, Decline())


def _worth(p: Position, hand: Hand) -> float:
    moves = hand_moves(p.rules, hand, 1, Decimal(p.spare * hand.bet))
    return max(analyse(replace(p, moves=_verbs(moves))).ev.values())


def _on_deal(view: View, bets: range) -> Advice:
    """On average the most is won by the largest bet on a good deal, and the smallest on any other."""
    odds = analyse(position_of(view, ("stand",) if view.hands[0].total == 21 else ("hit", "stand")))
    value = max(odds.ev.values())
    best = Bet(bets[-1] if value > 0 else bets[0])
    reason = Reason("deal-favours-you" if value > 0 else "deal-favours-dealer", {"value": abs(value)})
    return Advice({"bet": value}, best, odds.dealer[BUST], reason, best)


def _verbs(legal: Legal) -> tuple[str, ...]:
    return tuple(move.verb for move in legal if isinstance(move, Move))
