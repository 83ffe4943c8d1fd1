from functools import cache
from itertools import combinations

import pytest

from rules.cards import DECK, unpile
from rules.chance import Dice
from rules.game import Player
from rules.refusal import Refusal
from rules.zhajinhua.coach import Reason, advise, odds, verdict
from rules.zhajinhua.game import GAME
from rules.zhajinhua.hands import beats
from rules.zhajinhua.house_rules import Rules
from rules.zhajinhua.moves import Compare, Deal, Fold, Look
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


def test_a_verdict_prices_a_mistake_and_passes_the_experts_own_move():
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
        (JUNK, "look", "fold", "long-odds"),
        ("As Ad Ac", "call, raise 5, look", "call", "ahead"),
        (JUNK, "call, look, raise 5", "look", "free-look"),
    ],
)
def test_advice_comes_with_its_reason(hand, moves, best, why):
    figures = advice(Table(hand, KINGS).play(moves))
    assert (str(figures.best), figures.reason.why) == (best, why)


def test_a_fold_with_the_better_chance_is_explained_by_the_price_of_a_compare():
    figures = advice(Table("As 7d 3c", KINGS).play("call, raise 5, look"))
    assert figures.chance > 0.6 > figures.pot_odds
    assert (figures.best, figures.reason) == (Fold(), Reason("dear-showdown", 20 / 28, 20))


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


@pytest.mark.parametrize("hand", ["As 8d 3c", "As 9d 7c", "As Td 3c", "As Td 8h", "As Jd 2c", "As Jd 9c"])
def test_it_never_folds_where_its_own_chance_makes_a_compare_pay(hand):
    figures = advice(Table(hand, KINGS).play("call, raise 5, look"))
    even = advice(Table(hand, KINGS).play("look"))
    assert figures.best != Fold() or figures.chance < 20 / 28
    assert even.best != Fold() or even.chance < 4 / 6
