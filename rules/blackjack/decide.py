"""The rule book: what follows from each move."""

from decimal import Decimal

from rules.blackjack import events as e
from rules.blackjack import moves as m
from rules.blackjack.hands import POINTS, Hand, Outcome, count, is_natural, total
from rules.blackjack.house_rules import BANKER_MOST_CARDS, NATURAL_PAYS, Rules
from rules.blackjack.legal import hand_moves, legal, why_not
from rules.blackjack.place import ZERO, Place
from rules.blackjack.state import State, evolve
from rules.cards import DECK, Card, Cards, pile, stacked
from rules.chance import Dice
from rules.game import Events, Player, Script, Seat
from rules.moves import Move, allows
from rules.names import bad_name, tidy
from rules.refusal import Refusal

Table = Script[State]

_PAYS = {"win": Decimal(1), "push": ZERO, "lose": Decimal(-1)}


class _OutOfCards(Exception):
    """A card is needed, and neither the shoe nor the discards have one."""


def decide(s: State, seat: Seat, move: Move) -> Events | Refusal:
    if not allows(legal(s, seat), move):
        return why_not(s, seat, move)
    if isinstance(move, m.Rename):
        return bad_name(move.name) or (e.Renamed(seat, tidy(move.name)),)
    if isinstance(move, m.Reseat):
        return (e.SatDown(move.seat, Player(move.player), s.rules.chips),)
    table = Script(s, evolve)
    try:
        if _make(table, seat, move) and not _find_hand_to_play(table):
            _play_dealer(table)
            _settle(table)
    except _OutOfCards:
        _call_off(table)
    return table.events


def _make(table: Table, seat: Seat, move: Move) -> bool:
    """The move itself. Returns whether play goes on from it, or waits for a bet or for insurance."""
    s, place = table.state, table.state.at(seat)
    i = place.active
    match move:
        case m.Bet() if s.rules.banker:
            table.add(e.BetPlaced(move.chips))
        case m.Bet() | m.SitOut():
            if s.phase == "between":
                _begin_round(table)
            table.add(
                e.BetPlaced(move.chips, seat, move.stakes[1:]) if isinstance(move, m.Bet) else e.SatOut(seat)
            )
            if table.state.phase == "betting":
                return False
            _deal(table)
            return not _offer_insurance(table, after=(0, 0))
        case m.Hit():
            table.add(e.PlayerDrew(i, _top_card(table), seat))
        case m.Stand():
            table.add(e.Stood(i, seat))
        case m.Double():
            table.add(e.Doubled(i, seat))
            table.add(e.PlayerDrew(i, _top_card(table), seat))
        case m.Split():
            table.add(e.PairSplit(i, seat))
        case m.Surrender():
            table.add(e.HandSettled(i, "surrender", -Decimal(place.hands[i].bet) / 2, seat))
        case m.Insure() | m.Decline():
            stake = Decimal(place.hands[i].bet) / 2 if move == m.Insure() else ZERO
            table.add(e.InsuranceAnswered(stake, i, seat))
            return not _offer_insurance(table, after=(seat, i))
        case m.Deal():
            _begin_round(table)
            _deal(table)
            return False
        case m.Restart():
            table.add(e.Restarted(s.rules.chips, seat))
            return False
    return True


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
        if not s.discards:
            raise _OutOfCards
        table.add(e.Shuffled(pile(stacked(s.discards, s.first, Dice(s.seed, "discards", s.number)))))
    return table.state.shoe[0]


def _all_hands(s: State) -> list[tuple[Seat, int, Hand]]:
    return [(seat, i, hand) for seat, place in enumerate(s.seats, 1) for i, hand in enumerate(place.hands)]


def _deal(table: Table) -> None:
    """One card to each hand, the upcard, one more to each, and the hole card. None, if all have sat out."""
    hands = _all_hands(table.state)
    if not hands:
        return
    for seat, i, _hand in hands:
        table.add(e.PlayerDrew(i, _top_card(table), seat))
    table.add(e.DealerDrew(_top_card(table)))
    for seat, i, _hand in hands:
        table.add(e.PlayerDrew(i, _top_card(table), seat))
    if table.state.rules.peek:
        table.add(e.HoleDealt(_top_card(table)))


def _offer_insurance(table: Table, after: tuple[Seat, int]) -> bool:
    """Under an ace, to the next spot that has the chips for half its bet. After the last comes the peek."""
    s = table.state
    if not s.rules.casino or not s.dealer:
        return False
    if POINTS[s.dealer[0]] == 1:
        for seat, i, hand in _all_hands(s):
            if (seat, i) > after and 2 * s.at(seat).chips >= hand.bet:
                table.add(e.InsuranceOffered(i, seat))
                return True
    _peek(table)
    return False


def _peek(table: Table) -> None:
    """Under an ace or a ten the dealer looks for a natural, and turns it over if it is there."""
    s = table.state
    if s.hole is None or POINTS[s.dealer[0]] not in (1, 10):
        return
    if is_natural((*s.dealer, s.hole)):
        table.add(e.HoleShown(s.hole))
        return
    table.add(e.Peeked())
    _settle_insurance(table, -1)


def _find_hand_to_play(table: Table) -> bool:
    """Goes on round the table, and stops at the first hand that leaves its player a choice."""
    s = table.state
    if len(s.dealer) != 1:
        return False
    playing = (s.turn, s.at(s.turn).active) if s.phase == "playing" else (0, 0)
    for seat, i, hand in _all_hands(s):
        if (seat, i) < playing:
            continue
        has_turn = (seat, i) == playing
        if len(hand.cards) == 1:
            if not has_turn:
                table.add(e.TurnCame(i, seat))
            table.add(e.PlayerDrew(i, _top_card(table), seat))
            has_turn = True
        place = table.state.seats[seat - 1]
        if place.hands[i].total > 21:
            table.add(e.HandSettled(i, "bust", Decimal(-hand.bet), seat))
        elif not _finished(s.rules, place, place.hands[i]):
            if not (table.state.shoe or table.state.discards):
                raise _OutOfCards
            if not has_turn:
                table.add(e.TurnCame(i, seat))
            return True
    return False


def _finished(rules: Rules, place: Place, hand: Hand) -> bool:
    if hand.stood or hand.doubled or hand.outcome or stands_by_itself(rules, hand):
        return True
    return hand.split_ace and len(hand_moves(rules, hand, place.hands_on(hand.spot), place.chips)) == 1


def _play_dealer(table: Table) -> None:
    s = table.state
    standing = [hand for place in s.seats for hand in place.hands if hand.outcome is None]
    to_beat = [hand.total for hand in standing if not _natural(s.rules, hand)]
    if s.hole is not None:
        table.add(e.HoleShown(s.hole))
    elif len(s.dealer) == 1 and (
        any(place.insurance for place in s.seats) or (standing and POINTS[s.dealer[0]] in (1, 10))
    ):
        # With no peek there is no hole card yet, and insurance or a natural hangs on it.
        table.add(e.DealerDrew(_top_card(table)))
    while to_beat and dealer_draws(s.rules, table.state.dealer, to_beat[0]):
        table.add(e.DealerDrew(_top_card(table)))


def _settle_insurance(table: Table, pays: int) -> None:
    for seat, place in enumerate(table.state.seats, 1):
        if place.insurance and place.insurance_net is None:
            table.add(e.InsuranceSettled(pays * place.insurance, seat))


def _settle(table: Table) -> None:
    s = table.state
    if s.dealer and POINTS[s.dealer[0]] == 1:
        _settle_insurance(table, 2 if is_natural(s.dealer) else -1)
    for seat, i, hand in _all_hands(s):
        if hand.outcome is None:
            result = outcome(s.rules, hand, s.dealer)
            pays = NATURAL_PAYS[s.rules.payout] if result == "natural" else _PAYS[result]
            table.add(e.HandSettled(i, result, pays * hand.bet, seat))
    _end_round(table)


def _call_off(table: Table) -> None:
    """What is settled stays so, and a natural is paid if the dealer is known to have none."""
    table.add(e.CardsRanOut())
    s = table.state
    if s.hole is not None:
        table.add(e.HoleShown(s.hole))
    decided = len(table.state.dealer) > 1 or POINTS[s.dealer[0]] not in (1, 10)
    _settle_insurance(table, -1 if decided else 0)
    for seat, i, hand in _all_hands(s):
        if hand.outcome is None and decided and _natural(s.rules, hand):
            table.add(e.HandSettled(i, "natural", NATURAL_PAYS[s.rules.payout] * hand.bet, seat))
        elif hand.outcome is None:
            table.add(e.HandSettled(i, "push", ZERO, seat))
    _end_round(table)


def _end_round(table: Table) -> None:
    table.add(e.RoundEnded(sum([place.net for place in table.state.seats], ZERO)))
