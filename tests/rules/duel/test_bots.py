import pytest

from rules.chance import Dice
from rules.duel import bots
from rules.duel.game import GAME
from rules.duel.house_rules import Rules
from rules.duel.moves import Play, Rematch
from rules.duel.position import OPENING
from rules.duel.simulate import play_out
from rules.duel.solver import Solver, solver_for
from rules.game import Player
from tests.rules.duel.exact import held_to, results
from tests.rules.duel.table import SIDES, any_position, move, played, played_by_bots, seated


def choices(bot, state, seat=1):
    view, legal = GAME.view(state, seat), GAME.legal(state, seat)
    return [GAME.bots[bot](view, legal, Dice("bots", "test", n)) for n in range(40)]


def cards(bot, state):
    return "".join(sorted({choice.card for choice in choices(bot, state)}))


def points(host, guest, matches, ties="void", batch=0):
    return list(play_out(Rules(ties), (Player(host), Player(guest)), "test", batch, matches))


def mean(results):
    return sum(host for host, _guest in results) / len(results)


@pytest.mark.parametrize("bot", GAME.bots)
def test_no_bot_sees_the_card_that_is_down(bot):
    state = played("3 R", "6 2")
    assert choices(bot, move(state, 2, Play("R"))) == choices(bot, move(state, 2, Play("5")))


@pytest.mark.parametrize("bot", GAME.bots)
def test_bots_alone_ask_for_a_rematch(bot):
    assert set(choices(bot, played("112 233", "233 654", players=(bot, bot)))) == {Rematch()}


def test_random_plays_any_card_in_hand():
    assert cards("random", played("6 5", "1 1")) == "1234R"


def test_greedy_plays_high_and_low_when_reversed():
    assert cards("greedy", played("6", "1")) == "5"
    assert cards("greedy", played("6", "R")) == "1"


def test_tricky_holds_a_reverse_back_until_it_turns_the_round():
    assert "R" not in cards("tricky", seated()) + cards("tricky", played("1", "6"))
    assert cards("tricky", played("1 1", "6 5")) == "R"


def test_tricky_is_the_middle_level():
    assert mean(points("tricky", "random", 100)) > 0.5
    assert mean(points("tricky", "greedy", 50)) > 0.5
    assert mean(points("tricky", "perfect", 40)) < -0.3


def test_perfect_varies_its_opening_where_that_costs_nothing():
    assert cards("perfect", seated()) == "3R"


@pytest.mark.parametrize("role", ["host", "guest"])
def test_under_the_guest_rule_any_opening_but_a_reverse_loses_value(role):
    solver = solver_for("guest", role)
    *numbers, reverse = (row[-1] for row in solver.turn(OPENING).values)
    assert max(numbers) < reverse - 0.01
    assert solver.mix(OPENING)["R"] == 1


@pytest.mark.parametrize(("ties", "role"), SIDES)
def test_a_best_response_gains_nothing_on_perfect_from_round_two_on(ties, role):
    dice = Dice(ties, role)
    for turns in (3, 4, 4, 5, 5, 6, 7):
        at = any_position(ties, role, turns, dice)
        value, _edge = solver_for(ties, role).worth(at)
        assert held_to(bots.perfect, ties, role, at) == pytest.approx(value, abs=1e-9)


def test_a_best_response_beats_greedy_every_time():
    assert held_to(bots.greedy, "void", "host") == -1


def test_perfect_punishes_a_random_player_as_hard_as_its_table_says():
    solver, dice = solver_for("void", "host"), Dice("edge", "test")
    for turns in (3, 3, 4, 5, 6):
        at = any_position("void", "host", turns, dice)
        won, lost = results(bots.perfect, bots.random, "void", "host", at)
        assert won - lost == pytest.approx(solver.worth(at)[1], abs=2e-3)


def test_perfect_wins_four_matches_in_five_against_random():
    # The edge is exact, and is the wins less the losses.
    assert solver_for("void", "host").solve(OPENING)[1] > 0.8
    assert points("perfect", "random", 40).count((1, -1)) >= 32


def test_the_mix_does_not_depend_on_what_is_remembered():
    warm, dice = solver_for("void", "host"), Dice("memory", "test")
    forgetful = Solver(warm.tie, warm.table, remembered=50)
    for turns in range(9):
        at = any_position("void", "host", turns, dice)
        assert forgetful.mix(at) == warm.mix(at)


def test_perfect_plays_the_same_match_on_every_machine():
    rounds = played_by_bots(("perfect", "perfect"), Dice("golden", "test")).rounds
    assert " ".join(f"{''.join(r.host)}-{''.join(r.guest)}" for r in rounds) == "3R6-3RR 23R-245 245-236"


def test_a_simulation_repeats_and_its_batches_differ():
    first = points("random", "random", 30)
    assert first == points("random", "random", 30) != points("random", "random", 30, batch=1)
    assert set(first) == {(1, -1), (0, 0), (-1, 1)}


def test_players_keep_their_seats_in_a_simulation():
    """Two greedy players tie every round, which the guest rule gives to the guest."""
    assert points("greedy", "greedy", 4, ties="guest") == [(-1, 1)] * 4
