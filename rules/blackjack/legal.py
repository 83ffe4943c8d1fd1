"""Which moves are open, and why one is not."""

from decimal import Decimal

from rules.blackjack.hands import Hand
from rules.blackjack.house_rules import DOUBLE_ON, Rules
from rules.blackjack.moves import Bet, Deal, Decline, Double, Hit, Insure, Restart, Split, Stand, Surrender
from rules.blackjack.state import State
from rules.game import Seat
from rules.moves import Choice, Legal, Move, choice
from rules.refusal import Refusal


def to_move(s: State) -> tuple[Seat, ...]:
    """Always the one player: even with no chips there is `restart`."""
    return (1,)


def legal(s: State, seat: Seat) -> Legal:
    if seat != 1:
        return ()
    if s.phase == "playing":
        return hand_moves(s.rules, s.hands[s.active], len(s.hands), s.chips)
    if s.phase == "insurance":
        return (Insure(), Decline())
    if s.chips < 1:
        return (Restart(),)
    if s.phase == "between" and s.rules.banker:
        return (Deal(),)
    return (Choice(Bet, (range(1, min(int(s.chips), s.rules.max_bet) + 1),)),)


def hand_moves(rules: Rules, hand: Hand, hands: int, chips: Decimal) -> tuple[Move, ...]:
    """The moves for a hand that is one of `hands`, with `chips` to spare."""
    if not rules.casino or len(hand.cards) > 2:
        return (Hit(), Stand())
    affordable = chips >= hand.bet
    may_split = affordable and hand.pair and hands < rules.split_hands
    if hand.split_ace:
        return (Stand(), Split()) if may_split and rules.resplit_aces else (Stand(),)
    moves: list[Move] = [Hit(), Stand()]
    if affordable and hand.total in DOUBLE_ON[rules.double] and (rules.double_after_split or not hand.split):
        moves.append(Double())
    if may_split:
        moves.append(Split())
    if rules.surrender and not hand.split:
        moves.append(Surrender())
    return tuple(moves)


def why_not(s: State, seat: Seat, move: Move) -> Refusal:
    if isinstance(move, Bet) and (bets := choice(legal(s, seat), Bet)):
        return Refusal("bet-out-of-range", (bets.ranges[0][0], bets.ranges[0][-1]))
    if not _offered(s.rules, move):
        return Refusal("not-at-this-table")
    if seat == 1 and isinstance(move, Hit | Stand | Double | Split | Surrender):
        if s.phase == "insurance":
            return Refusal("insurance-first")
        if s.phase == "playing":
            return _why_not_this_hand(s, s.hands[s.active], move)
    return Refusal("not-now", (move.verb,))


def _offered(rules: Rules, move: Move) -> bool:
    """Whether a move is ever open at this table."""
    match move:
        case Deal():
            return rules.banker
        case Surrender():
            return rules.surrender
        case Double() | Split() | Insure() | Decline():
            return rules.casino
    return True


def _why_not_this_hand(s: State, hand: Hand, move: Move) -> Refusal:
    if move in hand_moves(s.rules, hand, len(s.hands), Decimal(hand.bet)):
        return Refusal("not-enough-chips", (hand.bet,))
    if hand.split_ace:
        return Refusal("split-ace")
    if len(hand.cards) > 2:
        return Refusal("two-cards-only")
    if move == Split():
        return Refusal("most-hands", (s.rules.split_hands,)) if hand.pair else Refusal("no-pair")
    if move == Double() and hand.total not in DOUBLE_ON[s.rules.double]:
        return Refusal("double-totals", (s.rules.double,))
    return Refusal("not-after-split")
