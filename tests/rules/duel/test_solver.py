import numpy as np
import pytest
from scipy.optimize import linprog

from rules.chance import Dice
from rules.duel import matrix
from rules.duel.solver import Builder, solver_for
from tests.rules.duel.table import SIDES, any_position


def agrees_with_scipy(payoffs, liking):
    game = np.array(payoffs, dtype=float)
    rows, columns = game.shape
    limits, bounds = np.c_[-game.T, np.ones(columns)], [(0, 1)] * rows + [(None, None)]
    best = -linprog([0] * rows + [-1], limits, np.zeros(columns), [[1] * rows + [0]], [1], bounds).fun
    most_liked = -linprog(-np.array(liking), -game.T, [1e-11 - best] * columns, [[1] * rows], [1]).fun

    value, mix = matrix.solve(payoffs, liking)
    assert min(mix) >= 0 and sum(mix) == pytest.approx(1)
    assert value == pytest.approx(best, abs=1e-9)
    assert min(mix @ game) == pytest.approx(best, abs=1e-9)
    assert np.dot(mix, liking) == pytest.approx(most_liked, abs=1e-6)


@pytest.mark.parametrize("steps", [1, 2, 1000])
def test_random_matrix_games_agree_with_scipy(steps):
    """With few different payoffs there are many ties, which is where a simplex goes wrong."""
    dice = Dice("matrix", "test", steps)
    for _ in range(30):
        rows, columns = range(1 + dice.below(7)), range(1 + dice.below(7))
        payoffs = [[dice.below(2 * steps + 1) / steps - 1 for _ in columns] for _ in rows]
        agrees_with_scipy(payoffs, [dice.random() - 0.5 for _ in rows])


@pytest.mark.parametrize(("ties", "role"), SIDES)
def test_real_turns_agree_with_scipy(ties, role):
    dice = Dice(ties, role)
    for turns in [*range(9)] * 2:
        agrees_with_scipy(*solver_for(ties, role).turn(any_position(ties, role, turns, dice)))


@pytest.mark.parametrize(("ties", "role"), SIDES)
def test_a_sample_of_the_table_is_solved_again_from_nothing(ties, role):
    shipped, dice = solver_for(ties, role), Dice(ties, role)
    fresh = Builder(shipped.tie)
    for turns in [6] * 100 + [3]:
        at = any_position(ties, role, turns, dice)
        assert fresh.worth(at) == shipped.worth(at)


@pytest.mark.parametrize(("ties", "role"), SIDES)
def test_early_entries_follow_from_the_later_ones(ties, role):
    solver, dice = solver_for(ties, role), Dice(ties, role)
    for turns in [1, 3] * 10:
        at = any_position(ties, role, turns, dice)
        (value, edge), stored = solver.solve(at), solver.worth(at)
        assert stored == (pytest.approx(value, abs=1e-12), pytest.approx(edge, abs=1e-3))
