"""The rule book: what follows from each move."""

from decimal import Decimal

from rules.blackjack import events as e
from rules.blackjack import moves as m
from rules.blackjack.hands import POINTS, Hand, Outcome, count, is_natural, total
from rules.blackjack.house_rules import BANKER_MOST_CARDS, NATURAL_PAYS, Rules
from rules.blackjack.legal import hand_moves, legal, why_not
from rules.blackjack.state import ZERO, State, evolve
from rules.cards import DECK, Card, Cards, pile, stacked
from rules.chance import Dice
from rules.game import Events, Script, Seat
from rules.moves import Move, allows
from rules.refusal import Refusal

Table = Script[State]

_PAYS = {"win": Decimal(1), "push": ZERO, "lose": Decimal(-1)}


def decide(s: State, seat: Seat, move: Move) -> Events | Refusal:
    if not allows(legal(s, seat), move):
        return why_not(s, seat, move)
    table, i = Script(s, evolve), s.active
    match move:
        case m.Bet(chips=chips) if s.rules.banker:
            table.add(e.BetPlaced(chips))
        case m.Bet(chips=chips):
            _begin_round(table)
            table.add(e.BetPlaced(chips))
            _deal(table)
            if _may_insure(table.state):
                table.add(e.InsuranceOffered())
                return table.events
            _peek(table)
        case m.Hit():
            table.add(e.PlayerDrew(i, _top_card(table)))
        case m.Stand():
            table.add(e.Stood(i))
        case m.Double():
            table.add(e.Doubled(i))
            table.add(e.PlayerDrew(i, _top_card(table)))
        case m.Split():
            table.add(e.PairSplit(i))
        case m.Surrender():
            table.add(e.HandSettled(i, "surrender", -Decimal(s.hands[i].bet) / 2))
        case m.Insure() | m.Decline():
            table.add(e.InsuranceAnswered(Decimal(s.hands[0].bet) / 2 if move == m.Insure() else ZERO))
            _peek(table)
        case m.Deal():
            _begin_round(table)
            _deal(table)
            return table.events
        case m.Restart():
            return (e.Restarted(s.rules.chips),)
    if not _find_hand_to_play(table):
        _play_dealer(table)
        _settle(table)
    return table.events


def stands_by_itself(rules: Rules, hand: Hand) -> bool:
    return hand.total == 21 or (rules.banker and len(hand.cards) == BANKER_MOST_CARDS)


def dealer_draws(rules: Rules, dealer: Cards, player_total: int) -> bool:
    points, soft = count(dealer)
    if rules.banker:
        return len(dealer) < BANKER_MOST_CARDS and points < 21 and (points <= 16 or points <= player_total)
    return points < 17 or (points == 17 and soft and rules.soft17 == "hit")


def outcome(rules: Rules, hand: Hand, dealer: Cards) -> Outcome:
    """How a hand that is neither bust nor surrendered ends."""
    if rules.casino and is_natural(dealer):
        return "push" if _natural(rules, hand) else "lose"
    if _natural(rules, hand):
        return "natural"
    return compare(rules, hand.total, total(dealer))


def compare(rules: Rules, player: int, dealer: int) -> Outcome:
    """How a standing total fares against the dealer's last, with no natural on either side."""
    if dealer > 21 or dealer < player:
        return "win"
    if dealer > player:
        return "lose"
    return "win" if rules.banker and dealer != 21 else "push"


def _natural(rules: Rules, hand: Hand) -> bool:
    return rules.casino and not hand.split and hand.total == 21 and len(hand.cards) == 2


def _begin_round(table: Table) -> None:
    table.add(e.RoundBegan(table.state.number + 1))
    s = table.state
    if s.shuffle_due:
        table.add(e.Shuffled(pile(stacked(DECK * s.rules.decks, s.first, Dice(s.seed, "shoe", s.number)))))


def _top_card(table: Table) -> Card:
    s = table.state
    if not s.shoe:
        table.add(e.Shuffled(pile(stacked(s.discards, s.first, Dice(s.seed, "discards", s.number)))))
    return table.state.shoe[0]


def _deal(table: Table) -> None:
    table.add(e.PlayerDrew(0, _top_card(table)))
    table.add(e.DealerDrew(_top_card(table)))
    table.add(e.PlayerDrew(0, _top_card(table)))
    if table.state.rules.peek:
        table.add(e.HoleDealt(_top_card(table)))


def _may_insure(s: State) -> bool:
    """Under an ace, with the chips for half the bet."""
    return s.rules.casino and POINTS[s.dealer[0]] == 1 and 2 * s.chips >= s.hands[0].bet


def _peek(table: Table) -> None:
    """Under an ace or a ten the dealer looks for a natural, and turns it over if it is there."""
    s = table.state
    if not s.rules.casino or s.hole is None or POINTS[s.dealer[0]] not in (1, 10):
        return
    if is_natural((*s.dealer, s.hole)):
        table.add(e.HoleShown(s.hole))
        return
    table.add(e.Peeked())
    if s.insurance:
        table.add(e.InsuranceSettled(-s.insurance))


def _find_hand_to_play(table: Table) -> bool:
    """Goes through the hands from the left, and stops at the first that leaves the player a choice."""
    if len(table.state.dealer) > 1:
        return False
    for i in range(table.state.active, len(table.state.hands)):
        if i != table.state.active:
            table.add(e.TurnCame(i))
        if len(table.state.hands[i].cards) == 1:
            table.add(e.PlayerDrew(i, _top_card(table)))
        hand = table.state.hands[i]
        if hand.total > 21:
            table.add(e.HandSettled(i, "bust", Decimal(-hand.bet)))
        elif not _finished(table.state, hand):
            if table.state.phase != "playing":
                table.add(e.TurnCame(i))
            return True
    return False


def _finished(s: State, hand: Hand) -> bool:
    if hand.stood or hand.doubled or hand.outcome or stands_by_itself(s.rules, hand):
        return True
    return hand.split_ace and len(hand_moves(s.rules, hand, len(s.hands), s.chips)) == 1


def _play_dealer(table: Table) -> None:
    s = table.state
    standing = [hand for hand in s.hands if hand.outcome is None]
    to_beat = [hand.total for hand in standing if not _natural(s.rules, hand)]
    if s.hole is not None:
        table.add(e.HoleShown(s.hole))
    elif len(s.dealer) == 1 and (s.insurance or (standing and POINTS[s.dealer[0]] in (1, 10))):
        # With no peek there is no hole card yet, and insurance or a natural hangs on it.
        table.add(e.DealerDrew(_top_card(table)))
    while to_beat and dealer_draws(s.rules, table.state.dealer, to_beat[0]):
        table.add(e.DealerDrew(_top_card(table)))


def _settle(table: Table) -> None:
    s = table.state
    if s.insurance and s.insurance_net is None:
        table.add(e.InsuranceSettled(2 * s.insurance if is_natural(s.dealer) else -s.insurance))
    for i, hand in enumerate(s.hands):
        if hand.outcome is None:
            result = outcome(s.rules, hand, s.dealer)
            pays = NATURAL_PAYS[s.rules.payout] if result == "natural" else _PAYS[result]
            table.add(e.HandSettled(i, result, pays * hand.bet))
    s = table.state
    table.add(e.RoundEnded(sum((hand.net for hand in s.hands), s.insurance_net or ZERO)))
