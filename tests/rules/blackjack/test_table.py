"""Several seats, and several spots."""

from decimal import Decimal

import pytest
from msgspec.structs import replace

from rules.blackjack import coach
from rules.blackjack import events as e
from rules.blackjack.counting import hi_lo
from rules.blackjack.game import GAME
from rules.blackjack.hands import POINTS
from rules.blackjack.moves import MOVES, Bet, Restart, SitOut
from rules.cards import DECK, parse_cards
from rules.chance import Dice
from rules.game import Player
from rules.moves import parse_move
from rules.refusal import Refusal
from tests.rules.blackjack.seated import greedy_round, played, seated, tried
from tests.rules.blackjack.staged import appraised, rules_of

TWO = "human,human"


def held(state):
    return [[" ".join(hand.cards) for hand in place.hands] for place in state.seats]


def chips(state):
    return [place.chips for place in state.seats]


def sight(state):
    return GAME.view(state, state.turn), GAME.legal(state, state.turn)


def with_shoe(state, shoe):
    """Between rounds at a single deck, with only these cards left, and a cut card that never comes out."""
    shoe = parse_cards(shoe)
    discards = tuple(card for card in DECK if card not in shoe)
    return replace(state, rules=replace(state.rules, penetration=2.0), shoe=shoe, discards=discards)


def test_cards_go_round_from_the_first_seat_whoever_bets_first():
    state = seated("human,basic,human", "2s 3s 4s 5s 6h 2d 3d 4d 5d 7h", "3 bet 5", "1 bet 10 25", "2 bet 1")
    assert held(state) == [["2s 2d", "3s 3d"], ["4s 4d"], ["5s 5d"]]
    assert (state.dealer, state.hole, chips(state)) == (("6h",), "7h", [965, 999, 995])


def test_people_bet_in_any_order_and_then_the_bots():
    state = seated("basic,human,basic,human")
    turns = [GAME.to_move(state)] + [GAME.to_move(state := played(state, "bet 1")) for _bet in range(3)]
    assert turns == [(2, 4), (4,), (1,), (3,)]
    assert (state.number, state.phase, state.face_up) == (1, "betting", ())
    assert tried(state, "2 bet 5") == Refusal("not-now", ("bet",))


def test_hands_are_played_in_turn_and_all_settled_against_one_dealer():
    state = seated(TWO, "Ts As 9s 6h 6d Kd 9d Td 8c 2c", "bet 10 20", "bet 30")
    assert tried(state, "2 stand") == Refusal("not-now", ("stand",))
    state = played(state, "1 hit")
    assert GAME.to_move(state) == (2,)
    state = played(state, "stand")
    assert [[hand.outcome for hand in place.hands] for place in state.seats] == [
        ["bust", "natural"],
        ["push"],
    ]
    assert (state.dealer, chips(state)) == (("6h", "Td", "2c"), [1020, 1000])


def test_the_dealer_draws_for_nobody_when_no_hand_is_left_to_beat():
    state = seated(TWO, "Ts As 6h 6d Kd 5d 8c", "bet 10", "bet 10", "hit")
    assert (state.phase, state.dealer) == ("between", ("6h", "5d"))


def test_the_limit_on_split_hands_is_each_spots_own():
    state = seated("human", "8s 9s 6h 8d 9d Td 8c Tc 2c", "bet 10 25", "split", split_hands=2)
    assert tried(state, "split") == Refusal("most-hands", (2,))
    state = played(state, "stand", "stand", "split")
    assert [(hand.spot, hand.bet) for hand in state.at(1).hands] == [(0, 10), (0, 10), (1, 25), (1, 25)]


def test_each_spot_may_surrender():
    state = seated(TWO, "Ts Td Tc Kh 6s 6d 6c Qh", "bet 10 25", "bet 40", "stand", "surrender", "surrender")
    assert chips(state) == [Decimal("977.5"), 980]


@pytest.mark.parametrize(
    ("hole", "table", "after"),
    [("Kh", "vegas", [990, 1000]), ("7h", "vegas", [1025, 1020]), ("Kh", "european", [990, 1000])],
)
def test_each_spot_is_asked_about_insurance(hole, table, after):
    state, asked = seated(TWO, f"Ts Td Tc Ah Js Jd Jc {hole}", "bet 10 30", "bet 40", table=table), []
    for answer in ("decline", "insure", "insure"):
        asked.append((state.phase, state.turn, state.at(state.turn).active))
        state = played(state, answer)
    assert asked == [("insurance", 1, 0), ("insurance", 1, 1), ("insurance", 2, 0)]
    while state.phase == "playing":
        state = played(state, "stand")
    assert chips(state) == after


def test_a_spot_without_the_chips_for_insurance_is_passed_over():
    state = seated(TWO, "Ts Td Tc Ah Js Jd Jc 7h", "bet 80 10", "bet 100", chips=100)
    assert (state.phase, state.turn, state.at(1).active) == ("insurance", 1, 1)
    state = played(state, "insure")
    assert (state.phase, state.turn, state.at(1).active) == ("playing", 1, 0)


def test_one_who_sits_out_gets_no_cards_and_keeps_the_last_bets():
    state = played(seated(TWO, "Ts Td 9s 9h Js Jd 9d 9c", "bet 10 25", "bet 5"), "stand", "stand", "stand")
    state = played(state, "sit-out", "bet 5")
    assert (state.at(1).hands, state.at(1).last_bets, state.at(1).chips) == ((), (10, 25), 1035)
    assert len(state.at(2).hands[0].cards) == 2


def test_when_all_sit_out_no_card_is_dealt():
    state = seated(TWO, "", "sit-out", "sit-out")
    assert (state.phase, state.number, len(state.shoe), chips(state)) == ("between", 1, 312, [1000, 1000])


@pytest.mark.parametrize(
    ("players", "changes", "move", "refusal"),
    [
        ("human", {"min_bet": 5}, "bet 4", Refusal("bet-out-of-range", (5, 1000))),
        ("human", {"min_bet": 5}, "bet 10 4", Refusal("bet-out-of-range", (5, 1000))),
        ("human", {"max_bet": 50}, "bet 50 50 51", Refusal("bet-out-of-range", (1, 50))),
        ("human", {}, "bet 600 401", Refusal("bets-above-chips", (1001, 1000))),
        ("human", {}, "sit-out", Refusal("sitting-alone")),
        ("human,basic,basic,basic", {"decks": 1}, "bet 1 1 1", Refusal("most-spots", (2,))),
    ],
)
def test_a_bet_past_a_limit_is_refused(players, changes, move, refusal):
    assert tried(seated(players, **changes), move) == refusal


def test_banker_is_for_one_seat_and_one_spot():
    assert GAME.start(rules_of("banker"), (Player("human"),) * 2, "", ()) == Refusal("banker-seats-one")
    assert tried(seated("human", "", "deal", table="banker"), "bet 1 1") == Refusal("one-spot")


def test_the_minimum_must_leave_a_bet_open():
    assert rules_of(min_bet=50, max_bet=49) == Refusal("minimum-above-maximum", (50, 49))
    assert rules_of("simple", min_bet=101) == Refusal("minimum-above-chips", (101, 100))


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("ＢＥＴ　１０　２５", Bet(10, 25)),
        ("bet 10, 25, 5", Bet(10, 25, 5)),
        ("bet 10 + 25", Bet(10, 25)),
        ("bet 10+25", Bet(10, 25)),
        ("bet 1,000 2,500", Bet(1000, 2500)),
        ("Sit Out", SitOut()),
        ("bet 10,25", Bet(10, 25)),
        ("bet 10，25，100", Bet(10, 25, 100)),
        ("bet 7,5", Refusal("bad-arguments", ("bet", "7,5"))),
        ("bet 10,05", Refusal("bad-arguments", ("bet", "10,05"))),
        ("bet 1,000,50", Refusal("bad-arguments", ("bet", "1,000,50"))),
        ("bet 1 2 3 4", Refusal("bad-arguments", ("bet", "1 2 3 4"))),
    ],
)
def test_bets_as_people_type_them(text, move):
    assert parse_move(text, MOVES) == move


def test_below_the_minimum_a_person_may_start_again_or_sit_out_and_a_bot_starts_again():
    deck = "Ts Td Kh 7s 7d Qh"
    state = seated("human,basic", deck, "bet 10", "bet 10", "stand", "stand", chips=15, min_bet=10)
    assert GAME.legal(state, 1)[:2] == (Restart(), SitOut())
    state = played(state, "sit-out")
    state = GAME.after_bot(state, 2, Dice("", ""))
    assert (chips(state), state.at(2).bought) == ([5, 15], 25)
    assert GAME.bot_move(state, 2, Dice("", "")) == Bet(10)


def test_a_newcomer_takes_over_a_seat_that_has_not_bet_and_brings_their_own_chips():
    state = seated(TWO, "Ts 9s 7h Td 9d Kh", "bet 10", "bet 20", "stand", "stand")
    after = played(state, "reseat 2 basic")
    assert (after.players[1], chips(after)) == (Player("basic"), [1010, 1000])
    assert hi_lo(GAME.view(after, 1)) == hi_lo(GAME.view(state, 1))
    assert tried(after, "reseat 1 basic") == Refusal("not-now", ("reseat",))
    assert tried(played(state, "1 bet 5"), "2 reseat 1") == Refusal("not-now", ("reseat",))


def test_a_view_is_its_own_seats_and_with_no_seat_that_of_the_person_to_move():
    state = seated("human,basic,human", "", "1 bet 10 25")
    assert [
        (view.seat, view.chips, len(view.hands)) for view in (GAME.view(state, s) for s in (1, 2, None))
    ] == [
        (1, 965, 2),
        (2, 1000, 0),
        (3, 1000, 0),
    ]
    assert GAME.view(state, 1).of(3) == GAME.view(state, 3)


def test_other_players_cards_enter_the_count_and_the_odds():
    state = seated("human,human,human", "Ts 5s 4s Th 6d 5d 4d 9c", "bet 1", "bet 1", "bet 1", decks=1)
    assert hi_lo(GAME.view(state, 1)).running == 3
    assert coach.advise(*sight(state)).ev == appraised(state.rules, "T 6", "T", "5 5 4 4").ev
    assert coach.advise(*sight(state)).ev != appraised(state.rules, "T 6", "T").ev


def test_past_the_cut_card_the_count_is_zero_for_all_who_have_yet_to_bet():
    state = seated(TWO, "2s 3s 6h 4d 5d 6d 5h", "bet 1", "bet 1", "stand", "stand", decks=1, penetration=0.1)
    assert state.shuffle_due and hi_lo(GAME.view(replace(state, rules=rules_of(decks=1)), 2)).running == 7
    for position in (state, played(state, "1 bet 1")):
        assert hi_lo(GAME.view(position, 2)).running == 0
        assert hi_lo(GAME.view(position, 2)).decks_left == 1


def test_when_another_seat_takes_the_last_card_everyone_knows_the_hole_card():
    state = with_shoe(seated(TWO, decks=1), "2s Ts 9h 3d Td 8h 4c")
    state = played(state, "bet 1", "bet 1", "hit")
    assert not state.shoe
    for moves in (["stand"], ["hit", "stand"]):
        after = played(state, *moves)
        assert (after.turn, coach.advise(*sight(after)).ev["stand"]) == (2, pytest.approx(1))
    assert GAME.view(after, 2).hole_points == POINTS["8h"]


def test_when_every_card_is_on_the_table_the_open_bets_go_back():
    *_before, state = greedy_round(seated("human,human,human", seed="74", decks=1), 3)
    assert state.called_off and not (state.shoe or state.discards) and GAME.check(state) is None
    assert {hand.outcome for place in state.seats for hand in place.hands} == {"bust", "push"}
    _next, events = tried(state, "bet 1")
    assert isinstance(events[1], e.Shuffled)


@pytest.mark.parametrize("table", ["vegas", "european"])
def test_the_coach_has_advice_all_through_crowded_rounds_of_one_deck(table):
    state, reshuffled = seated("human,human,human", decks=1, penetration=0.9, table=table).with_chips(9000), 0
    for _round in range(6):
        for after in greedy_round(state, 3):
            assert GAME.check(after) is None and hi_lo(GAME.view(after, 1)).decks_left > 0
            if after.phase in ("playing", "insurance"):
                assert coach.advise(*sight(after)).best in sight(after)[1]
            reshuffled += len(after.shoe) > len(state.shoe) and state.phase != "between"
            state = after
    assert reshuffled
