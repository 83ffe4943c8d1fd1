import csv
from pathlib import Path

import pytest

from rules.chance import Dice
from rules.duel.cards import parse_cards
from rules.duel.coach import advise, odds, review, verdict
from rules.duel.game import GAME
from rules.duel.house_rules import Rules
from rules.duel.moves import Play, Rematch
from rules.game import Verdict
from rules.refusal import Refusal
from tests.rules.duel.table import move, played, played_by_bots, seated

_SOURCE, _HEADER, *VALUES = csv.reader(
    Path(__file__).with_name("values.tsv").read_text("utf-8").splitlines(), delimiter="\t"
)


def odds_after(host, guest, ties="void"):
    return odds(Rules(ties), parse_cards(host), parse_cards(guest))


def judged(state, what):
    return verdict(GAME.view(state, 1), GAME.legal(state, 1), what)


def finished(players, ties, number):
    return GAME.view(played_by_bots(players, Dice("review", ties, number), ties), None)


@pytest.mark.parametrize(("ties", "host", "guest", "value"), VALUES)
def test_the_reference_values(ties, host, guest, value):
    assert odds_after(host, guest, ties).value == pytest.approx(float(value), abs=1e-9)


@pytest.mark.parametrize(
    ("ties", "host", "guest", "value"), [row for row in VALUES if len(row[1].split()) in (0, 3, 4, 5)]
)
def test_the_two_mixes_are_an_equilibrium(ties, host, guest, value):
    now = odds_after(host, guest, ties)
    next_value = {
        (card, reply): odds_after(host + card, guest + reply, ties).value
        for card in now.host_mix
        for reply in now.guest_mix
    }
    floor = min(
        sum(p * next_value[card, reply] for card, p in now.host_mix.items()) for reply in now.guest_mix
    )
    top = max(sum(p * next_value[card, reply] for reply, p in now.guest_mix.items()) for card in now.host_mix)
    assert (floor, top) == pytest.approx((float(value),) * 2, abs=1e-8)


def test_a_finished_match_has_its_result_and_no_mix():
    over = odds_after("112 233", "233 654")
    assert (over.value, over.winner, over.wins) == (-1, "guest", (0, 2))
    assert over.host_mix == over.guest_mix == {}


@pytest.mark.parametrize(
    ("host", "guest", "refusal"),
    [
        ("3 R", "6", Refusal("uneven-turns", (2, 1))),
        ("6 6", "1 1", Refusal("card-played-too-often", ("host", "6", 1))),
        ("1 2 3", "R R R", Refusal("card-played-too-often", ("guest", "R", 2))),
        ("112 233 4", "233 654 1", Refusal("match-already-over", (6,))),
        ("123 123 456 R", "123 123 456 R", Refusal("match-already-over", (9,))),
    ],
)
def test_an_impossible_position_is_refused(host, guest, refusal):
    assert odds_after(host, guest) == refusal


def test_only_a_three_or_a_reverse_opens_for_free():
    advice = advise(GAME.view(seated(), None), "guest")
    assert str(advice.value) == "0.0"
    assert [option.card for option in advice.options if not option.cost] == ["3", "R"]
    # The reference value of a 1 against a 3, which is the best opening that punishes it most.
    assert advice.options[0].worth == pytest.approx(-0.110050555380)


def test_advice_is_the_same_with_a_card_down():
    state = played("3 R", "6 2")
    assert advise(GAME.view(move(state, 1, Play("1")), 1), "host") == advise(GAME.view(state, 1), "host")


def test_a_verdict_names_a_better_card_only_if_there_is_one():
    assert judged(seated(), Play("R")) == Verdict(Play("R"), 0)
    assert judged(seated(), Play("1")) == Verdict(Play("3"), pytest.approx(0.110050555380))


def test_there_is_no_verdict_without_a_decision():
    assert judged(played("112 233", "233 654"), Rematch()) is None
    assert judged(played("RR1 123 65", "RR1 456 12"), Play("2")) is None


@pytest.mark.parametrize("ties", ["void", "guest"])
def test_a_review_adds_up_exactly_and_mirrors_the_other_sides(ties):
    for number in range(6):
        view = finished(("random", "tricky"), ties, number)
        mine, theirs = review(view, "host"), review(view, "guest")
        assert mine.after == {"host": 1, "nobody": 0, "guest": -1}[view.winner]
        for part, mirror in zip((mine, *mine.turns), (theirs, *theirs.turns), strict=True):
            assert part.before - part.i_gave + part.they_gave + part.luck == part.after
            assert part.i_gave >= 0 and part.they_gave >= 0
            assert (part.i_gave, part.luck) == pytest.approx((mirror.they_gave, -mirror.luck), abs=1e-9)


@pytest.mark.parametrize("ties", ["void", "guest"])
def test_between_perfect_players_all_is_luck(ties):
    for number in range(4):
        match = review(finished(("perfect", "perfect"), ties, number), "host")
        assert (match.i_gave, match.they_gave, match.luck) == (0, 0, match.after - match.before)


def test_a_punished_mistake_is_no_bad_luck_and_an_unpunished_one_is_good_luck():
    (punished,) = review(GAME.view(played("1", "3"), None), "host").turns
    assert (punished.i_gave, punished.luck, punished.best) == (pytest.approx(0.110050555380), 0, "3")
    (escaped,) = review(GAME.view(played("1", "R"), None), "host").turns
    assert escaped.luck == escaped.i_gave == punished.i_gave
