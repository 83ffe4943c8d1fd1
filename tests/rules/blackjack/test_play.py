"""Hands at the table. Cards come player, dealer's upcard, player, hole card, and then as drawn."""

from decimal import Decimal

import pytest

from rules.blackjack import events as e
from rules.blackjack.game import GAME
from rules.blackjack.moves import Bet, Deal, Decline, Double, Hit, Insure, Restart, Split, Stand, Surrender
from rules.cards import DECK
from rules.refusal import Refusal


def seated(cards, table="vegas", **rules):
    opening = GAME.start(GAME.presets[table].changed(rules), GAME.players, "test", tuple(cards.split()))
    return GAME.restore(opening)


def play(table, *moves):
    for move in moves:
        table, _ = GAME.step(table, 1, move)
        assert GAME.check(table) is None
    return table


def dealt(cards, bet=10, **rules):
    return play(seated(cards, **rules), Bet(bet))


def open_moves(table):
    return " ".join(map(str, GAME.legal(table, 1)))


def outcomes(table):
    return [hand.outcome for hand in table.at(1).hands]


def test_five_ace_ace_five_is_hard_twelve():
    (hand,) = play(dealt("5s 9c Ah 9d Ad 5c"), Hit(), Hit()).at(1).hands
    assert (hand.total, hand.soft) == (12, False)


def test_standing_on_two_aces_is_twelve():
    table = play(dealt("As 9c Ad 8d"), Stand())
    assert (table.at(1).hands[0].total, table.at(1).chips) == (12, 990)


def test_a_split_ace_and_a_ten_is_not_a_natural():
    assert play(dealt("As 9c Ad 9d Kh Qs"), Split()).at(1).chips == 1020


@pytest.mark.parametrize(("payout", "wins"), [("3:2", "7.5"), ("6:5", "6"), ("1:1", "5")])
def test_a_natural_is_paid_exactly(payout, wins):
    assert dealt("As 9c Kd 5d", bet=5, payout=payout).at(1).chips == 1000 + Decimal(wins)


def test_insurance_nets_nothing_against_a_natural():
    assert play(dealt("Ts Ac 9d Kd"), Insure()).at(1).chips == 1000


def test_lost_insurance_is_charged_once_and_play_goes_on():
    table = play(dealt("Ts Ac Td 7d", bet=5), Insure())
    assert table.at(1).chips == Decimal("992.5")
    assert play(table, Stand()).at(1).chips == Decimal("1002.5")


def test_the_rounds_result_counts_the_insurance():
    _table, events = GAME.step(dealt("Ts Ac 9d Kd"), 1, Insure())
    assert events[-1] == e.RoundEnded(0)


def test_insurance_needs_the_chips():
    assert open_moves(dealt("Ts Ac 9d 7d", chips=14)) == "hit stand surrender"
    assert open_moves(dealt("Ts Ac 9d 7d", chips=15)) == "insure decline"


def test_two_naturals_push():
    assert outcomes(dealt("As Kc Kd Ad")) == ["push"]
    assert play(dealt("As Ac Kd Qd"), Decline()).at(1).chips == 1000


def test_five_cards_may_take_a_sixth():
    assert open_moves(play(dealt("2s 9c 2d 9d 2h 3s 3d"), Hit(), Hit(), Hit())) == "hit stand"


def test_no_split_double_or_surrender_after_a_hit():
    assert open_moves(play(dealt("2s 9c 2d 9d 2h"), Hit())) == "hit stand"


def test_no_split_or_double_without_the_chips():
    table = dealt("8s 9c 8d 9d", chips=19)
    assert open_moves(table) == "hit stand surrender"
    assert GAME.step(table, 1, Split()) == Refusal("not-enough-chips", (10,))


@pytest.mark.parametrize(
    ("table", "move", "refusal"),
    [
        (dealt("8s 9c 8d 9d", table="simple"), Split(), Refusal("not-at-this-table")),
        (dealt("Ts 9c 6d 9d", table="downtown"), Surrender(), Refusal("not-at-this-table")),
        (seated(""), Deal(), Refusal("not-at-this-table")),
        (dealt("Ts Ac 6d 9d"), Hit(), Refusal("insurance-first")),
        (play(dealt("As 9c Ad 9d Ah", resplit_aces=True), Split()), Hit(), Refusal("split-ace")),
        (play(dealt("2s 9c 2d 9d 2h"), Hit()), Double(), Refusal("two-cards-only")),
        (dealt("Ts 9c 6d 9d"), Split(), Refusal("no-pair")),
        (play(dealt("8s 9c 8d 9d 8h", split_hands=2), Split()), Split(), Refusal("most-hands", (2,))),
        (dealt("5s 9c 3d", table="european"), Double(), Refusal("double-totals", ("9-11",))),
        (play(dealt("8s 9c 8d 9d 7h"), Split()), Surrender(), Refusal("not-after-split")),
        (
            play(dealt("8s 9c 8d 9d 3h", double_after_split=False), Split()),
            Double(),
            Refusal("not-after-split"),
        ),
        (seated(""), Hit(), Refusal("not-now", ("hit",))),
        (dealt("Ts 9c 6d 9d"), Bet(5), Refusal("not-now", ("bet",))),
    ],
)
def test_a_closed_move_is_refused_by_the_rule_that_closes_it(table, move, refusal):
    assert GAME.step(table, 1, move) == refusal


def test_any_two_cards_of_equal_value_split():
    assert "split" in open_moves(dealt("Ks 9c Td 9d"))


def test_each_split_hand_is_played_out_and_settled_by_itself():
    table = play(dealt("8s 9c 8d 9d Ts 3h Kc"), Split())
    assert [hand.cards for hand in table.at(1).hands] == [("8s", "Ts"), ("8d",)]
    table = play(table, Stand(), Double())
    assert (outcomes(table), table.at(1).chips) == (["push", "win"], 1020)


def test_a_bust_split_hand_stays_lost_when_the_dealer_busts():
    table = play(dealt("8s 6c 8d Td 7s Ks 9h Qc"), Split(), Hit(), Stand())
    assert (outcomes(table), table.at(1).chips) == (["bust", "win"], 1000)


def test_splitting_stops_at_the_tables_limit():
    assert "split" not in open_moves(play(dealt("8s 6c 8d Td 8h", split_hands=2), Split()))


def test_no_double_after_a_split_where_the_table_says_so():
    table = dealt("8s 6c 8d Td 3h", double_after_split=False)
    assert "double" in open_moves(table)
    assert open_moves(play(table, Split())) == "hit stand"


def test_split_aces_get_one_card_and_split_again_only_by_the_rule():
    assert play(dealt("As 9c Ad 9d Ah 5s"), Split()).phase == "between"
    assert open_moves(play(dealt("As 9c Ad 9d Ah", resplit_aces=True), Split())) == "stand split"
    assert play(dealt("As 9c Ad 9d 4h 5s", resplit_aces=True), Split()).phase == "between"
    assert play(dealt("As 9c Ad 9d Ah Ac", resplit_aces=True, split_hands=2), Split()).phase == "between"


@pytest.mark.parametrize(
    ("cards", "rule", "open"),
    [
        ("4s 6c 4d", "any", True),
        ("4s 6c 5d", "9-11", True),
        ("4s 6c 5d", "10-11", False),
        ("As 6c 8d", "9-11", False),
    ],
)
def test_the_totals_that_may_double(cards, rule, open):
    assert ("double" in open_moves(dealt(cards, double=rule))) == open


def test_a_loss_is_charged_once():
    stood = play(dealt("Ts 9c 7d Td"), Stand())
    bust = play(dealt("Ts 9c 7d Td Kh"), Hit())
    doubled = play(dealt("6s 9c 5d Td 2h"), Double())
    assert [table.phase for table in (stood, bust, doubled)] == ["between"] * 3
    assert [table.at(1).chips for table in (stood, bust, doubled)] == [990, 990, 980]


def test_a_double_takes_one_card_and_stands():
    table = play(dealt("6s 9c 5d Td 2h"), Double())
    assert (table.at(1).hands[0].total, outcomes(table)) == (13, ["lose"])


def test_surrender_gives_back_half():
    assert play(dealt("Ts 9c 6d Td", bet=5), Surrender()).at(1).chips == Decimal("997.5")


def test_with_no_hand_to_beat_the_dealer_shows_the_hole_card_and_draws_nothing():
    assert play(dealt("Ts 2c 7d 3d Kh"), Hit()).dealer == ("2c", "3d")


def test_twenty_one_stands_by_itself():
    assert outcomes(play(dealt("Ts 9c 7d Td 4h"), Hit())) == ["win"]


@pytest.mark.parametrize(("soft17", "cards"), [("stand", 2), ("hit", 3)])
def test_the_dealers_soft_seventeen(soft17, cards):
    assert len(play(dealt("Ts 6c 9d Ad 4h", soft17=soft17), Stand()).dealer) == cards


def test_a_dealer_who_hits_soft_seventeen_stands_on_a_hard_one():
    assert play(dealt("Ts Tc 9d 7d", soft17="hit"), Stand()).dealer == ("Tc", "7d")


def test_the_dealer_peeks_only_under_an_ace_or_a_ten():
    assert dealt("Ts Kc 9d 7d").peeked
    assert not dealt("Ts 9c 9d 7d").peeked


def test_without_the_peek_a_natural_takes_a_double_too():
    table = play(dealt("6s Tc 5d Kh Ad", table="european"), Double())
    assert (table.at(1).hands[0].total, table.at(1).chips) == (21, 980)


def test_without_the_peek_the_second_card_is_taken_only_when_something_hangs_on_it():
    assert play(dealt("Ts Tc 6d Kh Ad", table="european"), Hit()).dealer == ("Tc",)
    assert dealt("As 9c Kd 2d", table="european").dealer == ("9c",)
    assert dealt("As Tc Kd 2d", table="european").dealer == ("Tc", "2d")
    assert play(dealt("Ts Ac 6d Kh Qd", table="european"), Insure(), Hit()).at(1).chips == 1000
    assert play(dealt("Ts Ac 6d Kh Qd", table="european"), Decline(), Hit()).dealer == ("Ac",)


def test_a_shoe_that_empties_in_mid_round_finishes_the_round():
    table, emptied = seated("", decks=1, penetration=0.9), 0
    for _ in range(3000):
        legal = GAME.legal(table, 1)
        move = Bet(1) if table.phase == "between" else Hit() if Hit() in legal else legal[-1]
        table, events = GAME.step(table, 1, move)
        emptied += any(isinstance(event, e.Shuffled) for event in events) and move == Hit()
        assert GAME.check(table) is None
    assert emptied > 0


def test_the_shoe_is_shuffled_at_the_cut_card():
    table = seated(" ".join(DECK), decks=1, penetration=0.25)
    while table.phase != "between" or len(table.shoe) > 39:
        table = play(table, Bet(1) if table.phase == "between" else GAME.legal(table, 1)[1])
    assert table.discards and not play(table, Bet(1)).discards


def test_bets_run_from_one_to_the_chips_or_the_limit():
    assert open_moves(seated("")) == "bet 1..1000"
    assert open_moves(seated("", chips=50_000)) == "bet 1..10000"
    assert GAME.step(seated(""), 1, Bet(0)) == Refusal("bet-out-of-range", (1, 1000))


def test_with_less_than_one_chip_the_player_may_start_again():
    table = play(dealt("Ts 9c 6d Td", bet=1, chips=1), Surrender())
    assert (table.at(1).chips, open_moves(table)) == (Decimal("0.5"), "restart")
    assert play(table, Restart()).at(1).chips == 1


def test_the_simple_tables_example():
    assert play(dealt("As 7h 9d 5c Qd", bet=20, table="simple"), Stand()).at(1).chips == 120


def test_at_simple_a_two_card_21_is_an_ordinary_21():
    assert outcomes(dealt("As 7h Kd 4c Qd", table="simple")) == ["push"]
    assert open_moves(dealt("5s Ah 5d Kc", table="simple")) == "hit stand"


def test_given_cards_come_first_through_a_shuffle():
    table = play(dealt("Ts 9h Td 9c 2s 3h 4d 5c", table="simple"), Stand(), Bet(1))
    assert table.at(1).hands[0].cards == ("2s", "4d")


def banker(cards, *moves):
    return play(seated(cards, "banker"), Deal(), Bet(10), *moves)


def test_at_banker_even_a_dealt_21_waits_for_the_bet():
    assert open_moves(play(seated("As 9h Kd 9c", "banker"), Deal())) == "bet 1..1000"


@pytest.mark.parametrize(
    ("cards", "dealer_cards", "outcome"),
    [
        ("Ts 9h 8d Tc", 2, "lose"),
        ("Ts 9h 8d 9c 2d", 3, "lose"),  # Level is not ahead, so the dealer draws.
        ("Ts 9h 8d 9c 5d", 3, "win"),
        ("2s 9h 3d 7c 9d", 3, "win"),  # Ahead, but on 16.
        ("Ts 2h 8d 3c 4d 4h 5s", 5, "win"),  # Five cards, and only level.
        ("Ts 2h 2d 2c 3d 3h 4s", 5, "lose"),
    ],
)
def test_the_bankers_draws(cards, dealer_cards, outcome):
    table = banker(cards, Stand())
    assert (len(table.dealer), outcomes(table)) == (dealer_cards, [outcome])


def test_at_banker_only_21_against_21_ties():
    assert banker("As Ah Kd Kc").at(1).chips == 1000


def test_at_banker_five_cards_stand():
    assert banker("2s Th 2d 9c 3s 3d 4h", Hit(), Hit(), Hit()).phase == "between"
