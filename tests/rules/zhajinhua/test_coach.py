from functools import cache
from itertools import combinations

import pytest

from rules.cards import DECK, unpile
from rules.chance import Dice
from rules.game import Player
from rules.refusal import Refusal
from rules.zhajinhua.coach import advise, odds, verdict
from rules.zhajinhua.game import GAME
from rules.zhajinhua.hands import beats
from rules.zhajinhua.house_rules import Rules
from rules.zhajinhua.master import exploiting_mix, mix
from rules.zhajinhua.moves import Compare, Deal, Fold, Look
from rules.zhajinhua.reasons import Reason, fault_in, reason_for
from tests.rules.zhajinhua.table import Table

ACES, KINGS, JUNK = "As Ad 9c", "Ks Kd 8c", "7h 4d 2c"


def advice(table, seat=None):
    return advise(table.view(seat or table.state.turn), () if seat else table.legal())


@pytest.mark.parametrize(
    ("hand", "keys", "beaten"),
    [
        # All but the 60 hands of 2-3-5 that are no flush.
        ("As Ah Ad", {}, 18_424 - 60),
        ("As Ah Ad", {"two_three_five": "off"}, 18_424),
        # Trips alone: four ways for each of ten ranks, and one for each of its own three.
        ("2s 3s 5d", {}, 43),
        ("2s 3s 5d", {"two_three_five": "aces"}, 4),
        ("2s 3s 5d", {"two_three_five": "off"}, 0),
    ],
)
def test_the_share_of_hands_beaten_at_the_ends_of_the_order(hand, keys, beaten):
    assert odds(Rules(**keys), unpile(hand)).beats == beaten / 18_424


@pytest.mark.parametrize("hand", [KINGS, "As 2s 3s", "Ah Th 4h"])
def test_the_share_of_hands_beaten_is_what_counting_them_all_gives(hand):
    rules, cards = Rules(a23="second"), unpile(hand)
    others = combinations([card for card in DECK if card not in cards], 3)
    assert odds(rules, cards).beats == sum(beats(rules, cards, other) for other in others) / 18_424


@pytest.mark.parametrize(("other", "result"), [(JUNK, "win"), (ACES, "lose"), ("Kh Kc 8d", "tie")])
def test_one_hand_against_another(other, result):
    figures = odds(Rules(), unpile(KINGS), unpile(other))
    assert (figures.kind, figures.result) == ("pair", result)


def test_odds_need_three_cards_a_hand_from_one_deck():
    assert odds(Rules(), unpile("As Kd")) == Refusal("need-three-cards", (2,))
    assert odds(Rules(), unpile(ACES), ()) == Refusal("need-three-cards", (0,))
    assert odds(Rules(), unpile(ACES), unpile("As 2d 3c")) == Refusal("too-many-copies", ("As", 1))


def test_a_blind_player_gets_the_same_advice_whatever_the_cards():
    strong, weak = advice(Table(ACES, KINGS, JUNK)), advice(Table(JUNK, KINGS, ACES))
    assert strong == weak
    assert (strong.hand, strong.chance) == (None, pytest.approx(1 / 3))


def test_against_blind_players_the_chance_is_the_share_of_hands_beaten():
    figures = advice(Table(KINGS, ACES, JUNK).play("look"))
    assert dict(figures.against) == pytest.approx({2: figures.hand.beats, 3: figures.hand.beats})
    assert figures.chance == pytest.approx(figures.hand.beats**2)


def test_a_raise_after_a_look_lowers_my_chance_and_sets_the_pot_odds():
    figures = advice(Table(JUNK, KINGS).play("look, raise 5, look"))
    assert figures.chance < figures.hand.beats - 0.15
    assert (figures.price, figures.pot_odds) == (10, 10 / 22)


def test_out_of_turn_there_are_figures_but_no_move_and_out_of_the_hand_nothing():
    table = Table(ACES, KINGS, JUNK).play("fold")
    assert (advice(table, 3).chance, advice(table, 3).best) == (pytest.approx(0.5), None)
    assert advice(table, 1) is None


def test_a_verdict_prices_a_mistake_and_passes_the_masters_own_move():
    table = Table("As Ad Ac", JUNK).play("look")
    view, legal, best = table.view(1), table.legal(), advice(table).best
    assert (verdict(view, legal, best).cost, verdict(view, legal, Fold()).best) == (0, best)
    assert verdict(view, legal, Fold()).cost > 2


def test_folding_blind_is_worse_than_a_free_look_and_a_deal_is_no_decision():
    table = Table(ACES, JUNK).play("look, raise 5")
    graded = verdict(table.view(2), table.legal(), Fold())
    assert (graded.best, graded.cost > 0) == (Look(), True)
    assert verdict(table.play("fold").view(1), (Deal(),), Deal()) is None


@pytest.mark.parametrize(
    ("hand", "moves", "best", "why"),
    [
        (JUNK, "call, raise 5, look", "fold", "long-odds"),
        ("As Ad Ac", "call, raise 5, look", "call", "ahead"),
        (JUNK, "call, look, raise 5", "look", "free-look"),
    ],
)
def test_advice_comes_with_its_reason(hand, moves, best, why):
    figures = advice(Table(hand, KINGS).play(moves))
    assert (str(figures.best), figures.reason.why) == (best, why)


@pytest.mark.parametrize(
    ("moves", "chance", "reason"),
    [
        ("call, raise 5, look", 0.65, Reason("dear-showdown", 20 / 28, 20)),
        ("call, raise 5, look", 0.73, Reason("no-margin", 20 / 28, 20)),
        ("call, raise 5, look", 0.8, Reason("outplayed")),
        ("call, look, raise 5, look", 0.8, Reason("wary")),
    ],
)
def test_a_fold_with_the_better_chance_is_explained(moves, chance, reason):
    table = Table(JUNK, KINGS).play(moves)
    assert reason_for(table.view(1), table.legal(), Fold(), chance) == reason


@cache
def turns_with_two_left():
    """Seat 1's views and moves after a look, in some real games."""
    turns = []
    for rivals in (["bold"], ["expert"], ["novice", "cautious", "bold"]):
        state, dice = (
            GAME.new_game(Rules(chips=2000), tuple(map(Player, ["expert", *rivals])), "test"),
            Dice("a", "b"),
        )
        while state.number < 40:
            if state.turn == 1 and state.seats[0].looked and len(state.live) == 2:
                turns.append((GAME.view(state, 1), GAME.legal(state, 1)))
            state = GAME.after_bot(state, GAME.to_move(state)[0], dice)
    assert len(turns) > 100
    return turns


def test_a_compare_that_ends_the_hand_never_costs_more_than_its_price_or_one_more_call():
    for view, legal in turns_with_two_left():
        compare = Compare(view.rivals[0])
        assert verdict(view, legal, compare).cost <= max(view.cost(compare), 10) + 1e-6


def test_a_fold_never_costs_more_than_the_pot_and_one_more_call():
    assert all(verdict(view, legal, Fold()).cost <= view.pot + 10 for view, legal in turns_with_two_left())


def test_the_advice_is_the_masters_mix_and_no_move_in_it_is_a_mistake():
    mixed = 0
    for view, legal in turns_with_two_left()[::3]:
        moves, own = dict(advise(view, legal).mix), mix(view, legal)
        assert moves == own or (max(own, key=own.get) == Fold() and moves == exploiting_mix(view, legal))
        assert {verdict(view, legal, move).cost for move in moves} == {0}
        mixed += len(moves) > 1
    assert mixed > 10


def test_a_fold_is_put_down_to_a_price_only_where_the_chance_falls_short_of_it():
    whys = set()
    for view, legal in turns_with_two_left():
        if (figures := advise(view, legal)).best == Fold():
            why, needed = figures.reason.why, view.cost(Compare(0)) / (view.pot + view.cost(Compare(0)))
            assert (why == "long-odds") == (figures.chance < figures.pot_odds)
            assert why != "dear-showdown" or figures.chance < figures.reason.chance <= needed
            whys.add(why)
    assert whys >= {"long-odds", "dear-showdown"}


def test_where_a_seen_player_may_not_challenge_a_blind_one_the_cards_cost_a_call_in_every_lap():
    table = Table(JUNK, KINGS, compare_blind=False).play("call, raise 5, look")
    assert reason_for(table.view(1), table.legal(), Fold(), 0.65) == Reason("dear-showdown", 90 / 98, 90)


@pytest.mark.parametrize(
    ("hand", "moves", "move", "why"),
    [
        ("As Ad Ac", "call, raise 5, look", Compare(2), "cut-short"),
        ("As Ad Ac", "call, raise 5, look", Fold(), "gave-up"),
        (JUNK, "call, raise 5, look", Compare(2), "overpaid"),
        (JUNK, "call, look, raise 5", Fold(), "unseen"),
    ],
)
def test_a_mistake_comes_with_what_it_gave_away(hand, moves, move, why):
    table = Table(hand, KINGS).play(moves)
    view, legal, figures = table.view(1), table.legal(), advice(table)
    assert verdict(view, legal, move).cost > 0
    assert fault_in(view, legal, move, figures.best, figures.chance).why == why


@pytest.mark.parametrize("chips", [25, 60, 200])
def test_a_straight_is_not_folded_to_two_calls_however_short_the_stacks(chips):
    table = Table("Kd Qs 5c", "9h 8c 2d", "4d 3s 2s", "7c Jh 6s", chips=chips).play(
        "look, call, look, call, look"
    )
    assert Fold() not in dict(advice(table).mix)


def test_the_coach_folds_a_hand_that_is_probably_best_only_if_the_expert_would():
    state, dice, wary = (
        GAME.new_game(Rules(), tuple(map(Player, ["master", *["novice"] * 3])), "m"),
        Dice("m", ""),
        0,
    )
    while state.number < 60:
        seat = GAME.to_move(state)[0]
        view, legal = GAME.view(state, seat), GAME.legal(state, seat)
        if seat == state.turn and view.cards and (given := advise(view, legal)).chance > 0.65:
            wary += max(own := mix(view, legal), key=own.get) == Fold() != given.best
            assert given.best != Fold() or Fold() in exploiting_mix(view, legal)
            assert verdict(view, legal, given.best).cost == 0
        state = GAME.after_bot(state, seat, dice)
    assert wary


def test_on_a_steep_ladder_the_coach_neither_leaps_nor_charges_for_not_leaping():
    table = Table("As 6d 4c", KINGS, JUNK, stakes="1-3-10-50", chips=1000).play("look")
    assert all(getattr(move, "rung", 1) <= 5 for move, _share in advice(table).mix)
    assert verdict(table.view(1), table.legal(), Fold()).cost < 10
