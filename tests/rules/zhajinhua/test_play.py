from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.cards import unpile
from rules.chance import Dice
from rules.game import HUMAN, Player
from rules.refusal import Refusal
from rules.zhajinhua import events as e
from rules.zhajinhua.game import GAME
from rules.zhajinhua.house_rules import Rules
from rules.zhajinhua.moves import Call, Deal, Fold
from rules.zhajinhua.purses import Purse
from rules.zhajinhua.standings import standings
from tests.rules.conformance import any_legal_move, any_rules, words_in
from tests.rules.zhajinhua.table import Table

ACES, KINGS, JUNK, SAME_JUNK = "As Ad 9c", "Ks Kd 8c", "7h 4d 2c", "7d 4h 2s"
TRIPS, RUN = "Qs Qh Qd", "9h Th Jh"


def calls(count):
    return ",".join(["call"] * count)


def test_cards_go_round_one_at_a_time_from_after_the_dealer():
    table = Table(ACES, KINGS, JUNK)
    dealt = [(event.seat, event.card) for event in table.events if isinstance(event, e.Dealt)]
    assert dealt[:4] == [(1, "As"), (2, "Ks"), (3, "7h"), (1, "Ad")]
    view = table.view()
    assert (view.dealer, view.turn, view.lap, view.pot, table.chips) == (3, 1, 1, 3, [199, 199, 199])


def test_the_first_dealer_is_drawn_by_lot():
    dealers = Counter(GAME.start(Rules(), GAME.players, str(seed), ()).dealer for seed in range(400))
    assert sorted(dealers) == [1, 2, 3, 4]
    assert min(dealers.values()) > 70


def test_the_winner_deals_next_and_spare_practice_cards_come_first():
    table = Table(f"{ACES} As 2h 3h", f"{KINGS} 5c 6c 7c").play("call, fold")
    assert table.view().dealer == 2
    table.play("deal, look")
    assert (table.view().dealer, table.view(2).cards) == (1, ("As", "2h", "3h"))


def test_a_card_twice_in_one_deal_is_refused():
    assert GAME.start(Rules(), GAME.players, "", unpile("As Kd As")) == Refusal("too-many-copies", ("As", 1))


def test_the_ante_may_not_be_more_than_the_chips():
    assert Rules().changed({"ante": 201}) == Refusal("ante-over-chips", (201, 200))
    assert Rules().changed({"ante": 500, "chips": 500}) == Rules(ante=500, chips=500)


def test_a_look_is_free_keeps_the_turn_and_doubles_every_price():
    table = Table(ACES, KINGS, ante=10)
    blind = {cost.move: cost.chips for cost in table.view(1).costs}
    assert blind == {"look": 0, "call": 10, "raise 2": 20, "raise 5": 50, "compare 2": 20, "fold": 0}
    seen = {cost.move: cost.chips for cost in table.play("look").view(1).costs}
    assert seen == {"call": 20, "raise 2": 40, "raise 5": 100, "compare 2": 40, "fold": 0}
    assert (table.chips, table.statuses, table.view(2).costs) == ([190, 190], ["seen", "blind"], ())


def test_each_call_pays_the_whole_stake():
    table = Table(ACES, KINGS).play("raise 2, look, call, call, raise 5, call")
    assert table.chips == [200 - 1 - 2 - 2 - 5, 200 - 1 - 4 - 10]
    assert (table.view().stake, table.view().lap) == (5, 3)


def test_a_blind_compare_costs_twice_a_blind_call():
    table = Table(KINGS, ACES).play("raise 2, call, compare 2")
    assert e.Compared(1, 2, chips=4, loser=1) in table.events
    assert table.chips == [193, 207]


def test_a_tied_compare_goes_against_the_challenger():
    assert Table(JUNK, SAME_JUNK).play("compare 2").view().winners == (2,)


def test_the_lap_turns_at_the_dealer_even_when_the_dealer_has_folded():
    table = Table(ACES, KINGS, JUNK).play("call, call, fold, call")
    assert (table.view().lap, table.view().turn) == (2, 2)
    assert (table.play("call").view().lap, table.view().turn) == (3, 1)


@pytest.mark.parametrize(
    ("before", "move", "refusal"),
    [
        ("look", "look", Refusal("already-looked")),
        ("look", "deal", Refusal("not-now", ("deal",))),
        ("fold, fold", "call", Refusal("not-now", ("call",))),
        ("look", "compare 2", Refusal("compare-too-early", (2,))),
        ("call, fold, call", "compare 2", Refusal("bad-compare", ("3",))),
        ("call, call, call", "compare 1", Refusal("bad-compare", ("2, 3",))),
        ("look", "raise 3", Refusal("bad-raise", ("2, 5",))),
        ("raise 2", "raise 2", Refusal("bad-raise", ("5",))),
        ("raise 5", "raise 5", Refusal("stake-at-top")),
        ("look", "all in", Refusal("can-still-call", (2,))),
        ("look", "raise 5", Refusal("not-enough-chips", (10,))),
    ],
)
def test_a_refusal_names_its_cause(before, move, refusal):
    assert Table(ACES, KINGS, JUNK, chips=10).play(before).attempt(move) == refusal


def test_a_compare_is_open_in_the_first_lap_once_two_are_left():
    assert Table(JUNK, KINGS, ACES).play("fold, compare 3").view().winners == (3,)


def test_nobody_may_look_in_the_blind_laps():
    table = Table(ACES, KINGS, blind_laps=2).play(calls(3))
    assert table.attempt("look") == Refusal("look-too-early", (3,))
    assert table.play("call, look").knows(1) == [1]


def test_the_showdown_is_free_and_open():
    table = Table(KINGS, ACES, JUNK, laps=3).play(f"call, call, fold, {calls(4)}")
    assert table.chips == [196, 205, 199]
    assert (table.view().ending, table.knows(None), table.knows(3)) == ("showdown", [1, 2], [1, 2, 3])
    assert table.statuses == ["beaten", "blind", "folded"]


def test_a_tie_splits_the_pot_with_odd_chips_and_the_deal_to_the_first_after_the_dealer():
    table = Table(ACES, JUNK, SAME_JUNK, laps=3).play(f"fold, {calls(6)}")
    assert table.chips == [199, 201, 200]
    assert table.play("deal").view().dealer == 2


def test_a_compare_in_mid_hand_shows_nothing_until_the_end_and_then_only_to_the_two():
    table = Table(ACES, KINGS, JUNK).play(f"{calls(3)}, compare 2")
    assert table.statuses == ["blind", "beaten", "blind"]
    assert [table.knows(seat) for seat in (None, 1, 2, 3)] == [[], [], [], []]
    table.play("fold")
    assert [table.knows(seat) for seat in (None, 1, 2, 3)] == [[], [1, 2], [1, 2], [3]]
    assert not words_in(table.told(3)) & {*unpile(ACES), *unpile(KINGS)}


def test_everyone_sees_the_compare_that_ends_a_hand():
    assert Table(ACES, KINGS, JUNK).play("call, call, fold, compare 2").knows(None) == [1, 2]


def test_a_blind_players_cards_are_in_no_view_or_event_until_the_hand_ends():
    table = Table(ACES, KINGS, JUNK).play("call, look, call, call, fold, call")
    for seat in (None, 1, 2, 3):
        assert not words_in([table.view(seat), table.told(seat)]) & set(unpile(ACES))
    assert table.play("fold").view(1).cards == unpile(ACES)


def test_an_all_in_winner_is_paid_the_whole_pot():
    table = Table(ACES, KINGS, JUNK, stacks=(4, 28, 28)).play("call, raise 5, call, all-in")
    assert table.chips == [16, 22, 22]
    assert (table.view().ending, table.knows(None)) == ("all-in", [1, 2, 3])


def test_a_lost_all_in_puts_only_that_player_out_and_shows_what_compares_would():
    table = Table(KINGS, ACES, JUNK, stacks=(1, 10, 10)).play("all-in")
    assert (table.statuses, table.knows(1)) == (["beaten", "blind", "blind"], [])
    table.play("call, fold")
    assert [table.knows(seat) for seat in (None, 1, 2, 3)] == [[], [1, 2, 3], [1, 2], [1, 3]]
    assert table.statuses[0] == "out"
    assert (GAME.to_move(table.state), table.play("deal").view().live) == ((1, 2, 3), (3, 2))


def test_a_tied_all_in_loses():
    assert Table(JUNK, SAME_JUNK, stacks=(1, 9)).play("all-in").chips == [0, 10]


def test_a_look_can_leave_only_the_all_in():
    table = Table(ACES, KINGS, stacks=(2, 18))
    assert Call() in table.legal()
    assert list(map(str, table.play("look").legal())) == ["all-in", "fold"]


@pytest.mark.parametrize(("hand", "chips"), [(TRIPS, [58, 8, 0]), (RUN, [48, 18, 0]), (ACES, [36, 28, 2])])
def test_the_bonus_is_paid_as_far_as_chips_go_and_shows_the_hand(hand, chips):
    table = Table(hand, KINGS, JUNK, stacks=(32, 30, 4), bonus=True, ante=2).play("call, fold, fold")
    assert table.chips == chips
    assert table.knows(None) == ([] if hand == ACES else [1])
    ended = next(event for event in table.events if isinstance(event, e.HandEnded))
    assert ended.net == (chips[0] - 32, chips[1] - 30, chips[2] - 4)


def test_there_is_no_bonus_unless_the_table_has_one():
    table = Table(TRIPS, KINGS).play("call, fold")
    assert (table.chips, table.knows(None)) == ([201, 199], [])


def test_winners_who_split_each_collect_the_bonus():
    table = Table(RUN, "9s Ts Js", JUNK, bonus=True, laps=3, ante=2).play(f"call, call, fold, {calls(4)}")
    assert table.chips == [211, 211, 178]


def test_the_bonus_comes_from_the_losers_alone():
    table = Table(RUN, "9s Ts Js", JUNK, bonus=True, laps=3).play(f"call, call, fold, {calls(4)}")
    paid = [(event.seat, event.to) for event in table.events if isinstance(event, e.BonusPaid)]
    assert paid == [(3, 1), (3, 2)]


def test_a_player_who_is_out_of_the_game_pays_no_bonus_and_is_shown_nothing():
    table = Table(TRIPS, KINGS, stacks=(1, 29, 30), bonus=True, ante=2).play("look, call, fold")
    assert table.chips == [1, 51, 8]
    assert [event.seat for event in table.events if isinstance(event, e.Shown)] == [2, 3]
    assert table.events[-1].blind == (3,)


def test_the_game_ends_when_one_is_left():
    table = Table(JUNK, ACES, chips=1, rebuys=False).play("all-in")
    assert table.events[-2:] == [e.WentOut(1), e.GameEnded((2,))]
    assert GAME.to_move(table.state) == GAME.to_move(GAME.restore(GAME.snapshot(table.state))) == ()
    assert GAME.decide(table.state, 2, Deal()) == Refusal("game-over")


def test_the_game_ends_when_no_person_is_left():
    table = Table(JUNK, ACES, KINGS, stacks=(1, 10, 10), kinds=(HUMAN, "bold", "bold"), rebuys=False)
    table.play("all-in, fold")
    assert table.view().phase == "over"


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ({"chips": (200, 200, 200, 201)}, "chips"),
        ({"chips": (400, 400)}, "position"),
        ({"dealer": 5}, "position"),
        ({"players": (Player(HUMAN), *[Player("nobody")] * 3)}, "position"),
        ({"purses": (Purse(200),) * 3 + (Purse(400),)}, "chips"),
        ({"purses": (Purse(200, "As As As"),) * 4}, "cards"),
        ({"unshown": ("As Ks Qs", "As Kd Qd", "", "")}, "cards"),
        ({"tallies": ()}, "position"),
    ],
)
def test_check_finds_a_damaged_opening(damage, fault):
    assert GAME.check(GAME.restore(replace(GAME.start(Rules(), GAME.players, "", ()), **damage))) == fault


@pytest.mark.parametrize("event", [e.Called(2, 1), e.Looked(1, KINGS), e.Shown(2, ACES)])
def test_an_event_that_cannot_have_happened_does_not_load(event):
    with pytest.raises(ValueError):
        GAME.evolve(Table(ACES, KINGS).state, event)


@settings(max_examples=120)
@given(any_rules(GAME), st.integers(2, 6), st.integers(1, 40), st.booleans(), st.integers(0, 10**6))
def test_with_short_stacks_random_play_always_ends_and_conserves_chips(rules, seats, antes, stubborn, seed):
    rules = replace(rules, chips=min(rules.ante * antes + seed % rules.ante, 1_000_000))
    state, dice = GAME.new_game(rules, (Player("random"),) * seats, str(seed)), Dice(str(seed), "")
    for _hand in range(8):
        # The deal, a look each, and a move each in every lap.
        for _move in range(1 + seats * (1 + rules.laps)):
            (seat,) = GAME.to_move(state)
            legal = [move for move in GAME.legal(state, seat) if not (stubborn and move == Fold())]
            state, _events = GAME.step(state, seat, any_legal_move(legal, dice))
            assert sum(line.net for line in standings(GAME.view(state, None))) == 0
            assert rules.rebuys or sum(state.stacks) + state.pot == rules.chips * seats
            assert GAME.check(state) is None
            if state.phase != "playing":
                break
        assert state.phase in ("between", "over")
        if state.phase == "over":
            break
