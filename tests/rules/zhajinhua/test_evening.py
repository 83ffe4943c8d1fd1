"""Rebuys, changes of seats, showing, the scoreboard, and the house rules for stakes and compares."""

import pytest

from rules.game import HUMAN, NOBODY, Player
from rules.house_rules import read_changes
from rules.moves import of_play, parse_move
from rules.refusal import Refusal
from rules.zhajinhua import events as e
from rules.zhajinhua.game import GAME
from rules.zhajinhua.house_rules import Rules
from rules.zhajinhua.standings import standings
from rules.zhajinhua.tallies import BLANK
from tests.rules.zhajinhua.table import Table

ACES, KINGS, JUNK = "As Ad 9c", "Ks Kd 8c", "7h 4d 2c"


def scores(table):
    return [(line.seat, line.bought, line.chips, line.net) for line in standings(table.view())]


def by(table, seat, text):
    """A move between hands, by someone other than the first who may."""
    result = GAME.step(table.state, seat, parse_move(text, GAME.moves))
    if isinstance(result, Refusal):
        return result.code
    table.state = result[0]
    assert GAME.check(table.state) is None
    return None


def open_moves(table, seat):
    return [*map(str, of_play(GAME.legal(table.state, seat)))]


def test_whoever_is_broke_buys_in_again_and_nobody_else():
    table = Table(JUNK, ACES, chips=1).play("all-in")
    assert (table.view().phase, open_moves(table, 1), open_moves(table, 2)) == ("between", ["rebuy"], [])
    assert (by(table, 2, "rebuy"), by(table, 2, "deal")) == ("not-broke", "too-few-players")
    assert scores(table.play("rebuy")) == [(1, 2, 1, -1), (2, 1, 2, 1)]
    assert table.play("deal").view().live == (1, 2)


def test_the_others_may_play_on_without_someone_who_is_broke():
    table = Table(JUNK, ACES, KINGS, stacks=(1, 10, 10)).play("all-in, fold")
    assert open_moves(table, 1) == ["rebuy", "deal", "show"]
    assert table.play("deal").statuses == ["out", "blind", "blind"]


def test_a_broke_bot_gives_way_to_a_new_one_who_has_none_of_its_habits():
    table = Table(ACES, JUNK, chips=1, kinds=(HUMAN, "bold")).play("all-in")
    assert table.state.tallies[0] != BLANK and table.state.players[1] == Player("bold")
    table.play("deal")
    assert table.state.players[1] == Player("bold", number=2) and table.state.tallies[1] == BLANK
    assert scores(table) == [(1, 1, 2, 1), (2, 1, 1, 0), (2, 1, 0, -1)]


def test_the_scoreboard_stays_short_however_many_bots_go_broke():
    table = Table(JUNK, ACES, chips=1, kinds=(HUMAN, "bold"))
    while table.state.number < 30:
        legal = [*map(str, GAME.legal(table.state, GAME.to_move(table.state)[0]))]
        wanted = ("fold",) if table.state.turn == 2 else ("rebuy", "deal", "all-in", "call")
        table.play(next(move for move in wanted if move in legal))
    assert len(table.state.gone) == 5 and sum(line[3] for line in scores(table)) == 0
    assert sum(each.purse.bought for each in table.state.gone) > 5


def test_someone_who_leaves_stays_on_the_scoreboard_and_comes_back_to_their_chips():
    table = Table(ACES, KINGS, JUNK).play("call, fold, fold, rename Mei, leave")
    assert table.state.players[0] == Player(NOBODY) and table.view().winners == ()
    assert scores(table) == [(2, 200, 199, -1), (3, 200, 199, -1), (1, 200, 202, 2)]
    assert table.play("deal").view().dealer == 2
    table.play("fold, add expert, join  MEI ")
    assert [player.kind for player in table.state.players] == ["expert", HUMAN, HUMAN, HUMAN]
    assert scores(table)[3] == (4, 200, 202, 2) and not table.state.gone


def test_a_newcomer_is_shown_nothing_of_the_chair_they_take():
    table = Table(ACES, KINGS, JUNK).play("look, call, call, call, compare 2, fold, leave 1, join")
    assert table.knows(1) == [] and "show" not in open_moves(table, 1)
    assert scores(table)[0] == (1, 200, 200, 0)


def test_a_newcomer_takes_the_first_empty_chair_unless_one_is_named():
    table = Table(ACES, KINGS, JUNK).play(
        "fold, fold, add chair, leave 2, leave 3, join 4:Mei, add bold 3, join 1:2"
    )
    assert [each.name or each.kind for each in table.state.players] == [HUMAN, "1:2", "bold", "Mei"]


def test_one_who_sits_out_is_dealt_nothing_and_pays_nothing():
    table = Table(ACES, KINGS, JUNK, kinds=(HUMAN, HUMAN, "bold")).play("fold, fold")
    assert (by(table, 2, "sit-out"), by(table, 2, "deal")) == (None, "you-sit-out")
    assert table.play("deal").statuses == ["blind", "resting", "blind"] and table.chips[1] == 199
    table.play("fold, sit-in 2, sit-out 3")
    assert table.play("deal").statuses == ["blind", "blind", "resting"]


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("leave", "last-person"),
        ("sit-out", "last-person"),
        ("leave 5", "bad-seat"),
        ("sit-in", "not-sitting-out"),
        ("add human", "unknown-player"),
        ("join " + "x" * 201, "name-too-long"),
        ("join a, join b, join c, join d, add bold", "no-chair"),
        ("add bold 2", "chair-not-free"),
        ("add chair, add chair", "chair-is-free"),
        ("leave 2, deal", "too-few-players"),
        ("show, show", "nothing-to-show"),
        ("deal, join Mei", "not-now"),
    ],
)
def test_a_change_that_cannot_be_made_names_its_cause(moves, cause):
    table, (*before, last) = Table(ACES, KINGS, kinds=(HUMAN, "bold")).play("fold"), moves.split(", ")
    assert (table.play(",".join(before)) if before else table).attempt(last).code == cause


def test_a_bluff_can_be_shown_even_after_the_chapter_has_ended():
    table = Table(JUNK, ACES).play("raise 5, fold")
    assert table.knows(2) == [2] and standings(table.view())[0].best == ()
    table.state = GAME.restore(GAME.snapshot(table.state))
    assert table.play("show").told(2)[-1] == e.Shown(1, JUNK)
    assert [line.best for line in standings(table.view())] == [("7h", "4d", "2c"), ()]


def test_a_hand_in_play_is_not_yet_on_the_scoreboard():
    assert scores(Table(ACES, KINGS).play("raise 5, call")) == [(1, 200, 200, 0), (2, 200, 200, 0)]


def test_a_game_of_so_many_hands_ends_after_the_last():
    table = Table(ACES, KINGS, hands=2).play("fold")
    assert table.view().phase == "between"
    assert table.play("deal, fold").view().phase == "over" and GAME.to_move(table.state) == ()


@pytest.mark.parametrize(
    "typed", ["2-4-10", "2,4,10", "２，４，１０", " 2 / 4 / 10", "2、4、10", "2 4 10", "2–4–10"]
)
def test_any_ladder_of_stakes_is_read_as_people_type_it(typed):
    rules = Rules().changed(read_changes(Rules(), {"stakes": typed}))
    assert (rules.stakes, rules.rungs) == ("2-4-10", (2, 4, 10))


@pytest.mark.parametrize("typed", ["", "5-2", "1-1", "0-1", "1-2-101", "1-2-3-4-5-6-7", "1-x", "1-2.5"])
def test_a_ladder_that_does_not_rise_is_refused(typed):
    assert Rules().changed(read_changes(Rules(), {"stakes": typed})).code == "bad-stakes"


def test_raises_climb_the_tables_own_ladder():
    table = Table(ACES, KINGS, stakes="2-3-10", ante=2)
    assert [(cost.move, cost.chips) for cost in table.view(1).costs][1:4] == [
        ("call", 4),
        ("raise 3", 6),
        ("raise 10", 20),
    ]
    assert table.attempt("raise 5") == Refusal("bad-raise", ("3, 10",))


@pytest.mark.parametrize("lap", [1, 2, 4])
def test_compares_open_in_the_lap_that_the_table_names(lap):
    table = Table(ACES, KINGS, JUNK, compare_from=lap)
    for _ in range(lap - 1):
        assert table.attempt("compare 2") == Refusal("compare-too-early", (lap,))
        table.play("call, call, call")
    assert table.play("compare 2").statuses[1] == "beaten"


def test_where_the_seen_may_not_challenge_the_blind_the_blind_still_may():
    table = Table(ACES, KINGS, JUNK, compare_blind=False).play("call, look, call, call, look")
    assert [str(move) for move in table.legal() if move.verb == "compare"] == ["compare 2"]
    assert table.attempt("compare 3") == Refusal("still-blind")
    assert table.play("call, call, compare 1").statuses == ["seen", "seen", "beaten"]
