import pytest

from rules.game import Player
from rules.zhajinhua.game import GAME
from rules.zhajinhua.house_rules import Rules
from rules.zhajinhua.seats import Act
from rules.zhajinhua.simulate import finished_hands
from rules.zhajinhua.tallies import BLANK, COUNTED, MEMORY, SPOTS, band, merged, noted, restored, stored
from tests.rules.zhajinhua.table import Table


def counts(tally):
    rows = zip(SPOTS, tally.moves, strict=True)
    return {(*spot, move): n for spot, row in rows for move, n in zip(COUNTED, row, strict=True) if n}


def test_moves_are_counted_by_sight_lap_and_stake():
    table = Table("As Ad 9c", "7h 4d 2c").play("call, call, look, raise 2, call, call, fold")
    assert counts(table.view().tallies[0]) == {
        ("blind", False, 1, 1, "call"): 1,
        ("blind", False, 2, 1, "look"): 1,
        ("fresh", False, 2, 1, "raise"): 1,
        ("seen", False, 3, 2, "call"): 1,
    }


def test_a_rivals_raise_or_first_look_is_a_jolt_and_a_look_presses_from_then_on():
    table = Table("As Ad 9c", "7h 4d 2c").play("look, call, raise 2, call, look, call, call, call, compare 2")
    assert counts(table.view().tallies[0]) == {
        ("blind", False, 1, 1, "look"): 1,
        ("fresh", False, 1, 1, "call"): 1,
        ("jolted", False, 2, 2, "call"): 1,
        ("jolted", True, 3, 2, "call"): 1,
        ("seen", True, 4, 2, "compare"): 1,
    }


def test_one_who_looked_and_folded_presses_nobody():
    table = Table("As Ad 9c", "7h 4d 2c", "Ks Kd 8c").play("look, fold, fold")
    assert counts(table.view().tallies[1]) == {("blind", False, 1, 1, "fold"): 1}


def test_an_all_in_counts_as_a_call():
    table = Table("As Ad 9c", "7h 4d 2c", stacks=(2, 398)).play("look, all-in")
    assert counts(table.view().tallies[0])["fresh", False, 1, 1, "call"] == 1


def test_a_format_1_tally_keeps_every_count_in_its_spot():
    stretches = {"blind": (1, 2, 3, 4, 6), "fresh": (1, 2), "seen": (2, 3, 4, 6)}
    spots = [(sight, lap, rung) for sight, laps in stretches.items() for lap in laps for rung in (1, 2, 5)]
    text = ",".join([f"0 0 {n} 0 0" for n in range(1, 34)] + [" ".join(n * 14) for n in "123"])
    opened = GAME.upgrades[1]({"event": "opened", "rules": {}, "tallies": [text], "recent": [text]})
    tally = restored(opened["tallies"][0])
    assert counts(tally) == {
        (sight, pressed, lap, rung, "call"): n
        for n, (sight, lap, rung) in enumerate(spots, 1)
        for pressed in (False, True)
    }
    assert ([row[0] for row in tally.shown], opened["recent"]) == ([1, 2, 3] * 2, opened["tallies"])


def test_only_hands_that_everyone_saw_are_counted():
    table = Table("As Ad 9c", "7h 4d 2c", "Ks Kd 8c").play("look, call, look, call, look, raise 2, compare 2")
    ace, junk, king = (tally.shown for tally in table.play("compare 1").view().tallies)
    assert (sum(map(sum, ace)), junk, sum(map(sum, king))) == (1, BLANK.shown, 1)
    assert ace[1][band(0.9)] == king[3][band(0.89)] == 1


def test_what_was_learned_survives_a_resume():
    *_, state = finished_hands(Rules(), (Player("novice"), Player("bold")), "test", 0, 45)
    resumed = GAME.restore(GAME.snapshot(state))
    assert (resumed.tallies, resumed.recent) == (state.tallies, state.recent)
    assert BLANK not in (*state.tallies, *state.recent)


def test_old_habits_fade():
    tally, folds, calls = BLANK, *(noted(BLANK, [Act(move, 1, 1)], None) for move in ("fold", "call"))
    for recent in [folds] * 2000 + [calls] * 2 * MEMORY:
        tally = merged(tally, recent)
    assert counts(tally)["blind", False, 1, 1, "call"] > 4 * counts(tally)["blind", False, 1, 1, "fold"]


def test_a_tally_of_the_wrong_shape_does_not_load():
    with pytest.raises(ValueError):
        restored(stored(BLANK)[2:])
