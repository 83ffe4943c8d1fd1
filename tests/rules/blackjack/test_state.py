import pytest
from msgspec.structs import replace

from rules.blackjack import events as e
from rules.blackjack.game import GAME
from rules.blackjack.house import Rules
from tests.rules.blackjack.staged import staged

TWENTY = staged(Rules(), "T 9 T 7 5")


@pytest.mark.parametrize(
    "damaged",
    [
        GAME.evolve(TWENTY, e.PlayerDrew(0, TWENTY.shoe[0])),
        GAME.evolve(TWENTY, e.PairSplit(0)),
        GAME.evolve(TWENTY, e.HoleShown(TWENTY.hole)),
        replace(TWENTY, phase="dealing"),
    ],
    ids=["bust", "one card", "hole shown", "never came to the turn"],
)
def test_a_round_that_stops_where_no_move_is_due_is_damaged(damaged):
    assert GAME.check(TWENTY) is None
    assert GAME.check(damaged) == "position"
