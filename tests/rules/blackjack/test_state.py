from decimal import Decimal

import pytest
from msgspec.structs import replace

from rules.blackjack import events as e
from rules.blackjack.check import MOST_AMOUNT
from rules.blackjack.game import GAME
from rules.blackjack.house_rules import Rules
from tests.rules.blackjack.staged import rules_of, staged

TWENTY = staged(Rules(), "T 9 T 7 5")
UNDER_AN_ACE = staged(Rules(), "T A T 7")
BEFORE_THE_BET = staged(rules_of("banker"), "T 9 T 7")


def test_a_round_may_wait_for_a_move_for_insurance_or_for_the_bet():
    assert [GAME.check(state) for state in (TWENTY, UNDER_AN_ACE, BEFORE_THE_BET)] == [None] * 3


@pytest.mark.parametrize(
    "damaged",
    [
        pytest.param(GAME.evolve(TWENTY, e.PlayerDrew(0, TWENTY.shoe[0])), id="bust"),
        pytest.param(GAME.evolve(TWENTY, e.PairSplit(0)), id="one card"),
        pytest.param(GAME.evolve(TWENTY, e.HoleShown(TWENTY.hole)), id="hole shown"),
        pytest.param(GAME.evolve(TWENTY, e.RoundEnded(Decimal(0))), id="never settled"),
        pytest.param(replace(TWENTY, phase="dealing"), id="never came to the turn"),
        pytest.param(GAME.evolve(BEFORE_THE_BET, e.TurnCame(0)), id="played with no bet"),
        pytest.param(GAME.evolve(BEFORE_THE_BET, e.BetPlaced(1)), id="bet but not played"),
        pytest.param(
            GAME.evolve(staged(rules_of("simple"), "T A T 7"), e.InsuranceOffered()), id="insured at home"
        ),
    ],
)
def test_a_round_that_stops_where_no_move_is_due_is_damaged(damaged):
    assert GAME.check(damaged) == "position"


def test_a_card_that_is_lost_or_doubled_is_found():
    assert GAME.check(replace(TWENTY, shoe=TWENTY.shoe[1:])) == "cards"
    assert GAME.check(replace(TWENTY, discards=("As",))) == "cards"


@pytest.mark.parametrize(
    ("chips", "bought"),
    [(991, 1000), (-1, 9), ("0.05", "10.05"), ("NaN", 1000), (MOST_AMOUNT - 10, MOST_AMOUNT)],
)
def test_chips_must_add_up_in_whole_tenths(chips, bought):
    assert (
        GAME.check(
            replace(TWENTY, seats=(replace(TWENTY.at(1), chips=Decimal(chips), bought=Decimal(bought)),))
        )
        == "chips"
    )
