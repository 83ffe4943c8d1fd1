import msgspec
import pytest
import tomli
import tomli_w
from msgspec.structs import replace

from rules.duel import events as e
from rules.duel.cards import HAND
from rules.duel.game import GAME
from rules.duel.house_rules import Rules
from rules.duel.moves import Play, Rematch
from rules.duel.rounds import Round
from rules.moves import parse_move
from rules.refusal import Refusal
from tests.rules.duel.table import move, played, seated


def test_three_one_one_loses_to_four_two_five():
    view = GAME.view(played("3 1 1", "4 2 5"), None)
    assert view.earlier == (Round(("3", "1", "1"), ("4", "2", "5"), (5, 11), False, "guest"),)
    assert (view.round, view.turn, view.wins, view.current) == (2, 1, (0, 1), Round())


@pytest.mark.parametrize(
    ("host", "guest", "void", "guest_rule"),
    [
        ("6 5 4", "1 2 3", "host", "host"),
        ("6 5 R", "1 2 3", "guest", "guest"),
        ("6 5 R", "1 2 R", "host", "host"),
        ("6 R R", "1 2 2", "host", "host"),
        ("6 R R", "1 2 R", "guest", "guest"),
        ("6 R R", "R R 5", "host", "host"),
        ("1 2 3", "3 2 1", "nobody", "guest"),
        ("R 2 4", "1 2 3", "nobody", "host"),
        ("R 2 4", "1 5 R", "nobody", "guest"),
    ],
)
def test_who_takes_a_round(host, guest, void, guest_rule):
    assert played(host, guest).rounds[0].winner == void
    assert played(host, guest, ties="guest").rounds[0].winner == guest_rule


def test_a_reverse_lasts_for_its_own_round_only():
    assert played("R", "1").rounds[-1].low_wins
    assert played("R11 654", "223 113").rounds[1].winner == "host"


@pytest.mark.parametrize(
    ("host", "guest", "winner"),
    [
        ("654 332", "112 R6R", "host"),
        ("112 233", "233 654", "guest"),
        ("654 112", "112 654", None),
        ("654 123", "145 123", None),
        ("654 123 123", "145 123 236", "nobody"),
        ("654 123 123", "345 123 RR6", "host"),
        ("123 123 456", "123 123 45R", "guest"),
        ("123 123 456", "123 123 456", "nobody"),
    ],
)
def test_who_takes_the_match(host, guest, winner):
    assert played(host, guest).winner == winner


def test_the_last_card_of_a_match_is_told_step_by_step():
    state = move(played("112 23", "233 65"), 2, Play("4"))
    assert GAME.decide(state, 1, Play("3")) == (
        e.CardPlayed(1, "3"),
        e.CardsShown(host="3", guest="4"),
        e.RoundSettled("guest", (8, 15), low_wins=False),
        e.MatchEnded("guest"),
    )


def test_a_second_card_in_one_turn_is_refused():
    state = move(seated(), 2, Play("3"))
    assert GAME.step(state, 2, Play("4")) == Refusal("already-played")
    assert move(state, 1, Play("1")).rounds[0].guest == ("3",)


@pytest.mark.parametrize("card", ["6", "7", "0", "X"])
def test_a_card_not_in_hand_is_refused_with_those_that_are(card):
    assert GAME.step(played("6", "1"), 1, Play(card)) == Refusal("not-in-hand", (card, "1 1 2 2 3 3 4 5 R R"))


def test_moves_out_of_their_time_are_refused():
    assert GAME.step(seated(), 1, Rematch()) == Refusal("not-now", ("rematch",))
    assert GAME.step(played("112 233", "233 654"), 1, Play("6")) == Refusal("not-now", ("play",))


def test_there_is_no_deck_to_stack():
    assert GAME.start(Rules(), GAME.players, "seed", ("As",)) == Refusal("no-deck")


@pytest.mark.parametrize(
    "typed", ["play R", "PLAY r", "ｐｌａｙ　ｒ", "play reverse", "play 回转", "play迴轉"]
)
def test_a_reverse_as_people_type_it(typed):
    assert str(parse_move(typed, GAME.moves)) == "play R"


def test_a_game_saved_with_a_card_down_comes_back_with_it_hidden():
    text = tomli_w.dumps(msgspec.to_builtins(GAME.decide(seated(), 1, Play("6"))[0]))
    state = GAME.replay(GAME.snapshot(seated()), [msgspec.convert(tomli.loads(text), e.CardPlayed)])
    for watcher in (2, None):
        host = GAME.view(state, watcher).host
        assert (host.down, host.card, host.hand) == (True, None, HAND)
    own = GAME.view(state, 1).host
    assert own.card == "6" and "6" not in own.hand
    assert move(state, 2, Play("1")).rounds[0].host == ("6",)


def test_a_rematch_swaps_the_host_and_the_score_follows_the_player():
    first = played("112 233", "233 654")
    view = GAME.view(first, 1)
    assert (view.match, view.round, view.turn, view.winner, view.you) == (1, 2, 3, "guest", "host")
    second = move(first, 1, Rematch())
    assert GAME.to_move(second) == (2, 1)
    view = GAME.view(second, 1)
    assert (view.match, view.you, view.host.seat, view.host.score, view.guest.score) == (2, "guest", 2, 1, 0)
    assert played("233 654", "112 233", second).score == (0, 2)
    drawn = played("123 123 456", "123 123 456", second)
    assert (drawn.score, drawn.draws, move(drawn, 2, Rematch()).host) == ((0, 1), 1, 1)
    assert GAME.restore(GAME.snapshot(drawn)) == drawn


def test_a_bot_leaves_the_rematch_to_the_person():
    assert GAME.to_move(played("112 233", "233 654", players=("random", "human"))) == (2,)


@pytest.mark.parametrize(
    "forged",
    [
        [e.CardPlayed(1, "1"), e.CardPlayed(2, "2"), e.CardsShown("6", "2")],
        [e.CardPlayed(1, "1"), e.CardPlayed(1, "2")],
        [e.CardPlayed(1, "1"), e.CardPlayed(2, "2")],
        [e.RoundSettled("host", (0, 0), False)],
        [e.RoundBegan(2)],
        [e.MatchEnded("host")],
        [e.MatchBegan(2, host=2)],
    ],
)
def test_check_finds_a_history_that_no_play_could_make(forged):
    assert GAME.check(GAME.replay(GAME.snapshot(seated()), forged)) is not None


def test_check_finds_a_rematch_with_the_same_host():
    assert GAME.check(GAME.evolve(played("112 233", "233 654"), e.MatchBegan(2, host=1))) == "position"


@pytest.mark.parametrize(
    "change",
    [{"score": (5, 1)}, {"match": 0}, {"match": 0, "score": (0, 0)}, {"rounds": ()}, {"players": ()}],
)
def test_check_finds_an_opening_that_does_not_add_up(change):
    opened = GAME.snapshot(played("112 233", "233 654"))
    assert GAME.check(GAME.restore(replace(opened, **change))) == "position"
