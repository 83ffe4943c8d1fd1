from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import combinations

import pytest

from rules.cards import DECK, unpile
from rules.zhajinhua.hands import beats, best, kind, percentile, strength
from rules.zhajinhua.house_rules import Rules

EVERY_HAND = list(combinations(DECK, 3))


def wins(hand, other, **keys):
    return beats(Rules(**keys), unpile(hand), unpile(other))


def test_the_22100_hands_fall_into_the_known_kinds_and_741_strengths():
    rules = Rules()
    assert Counter(kind(rules, hand) for hand in EVERY_HAND) == {
        "trips": 52,
        "straight-flush": 48,
        "flush": 1096,
        "straight": 720,
        "pair": 3744,
        "high-card": 16440,
    }
    assert len({strength(rules, hand) for hand in EVERY_HAND}) == 741


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(a23="none", flush_beats_straight=False), Rules(a23="second")]
)
def test_a_percentile_is_the_hands_place_among_all_hands(rules):
    ranked = sorted(strength(rules, hand) for hand in EVERY_HAND)
    for hand in EVERY_HAND[::37]:
        key = strength(rules, hand)
        middle = (bisect_left(ranked, key) + bisect_right(ranked, key)) / 2
        assert percentile(rules, hand) == pytest.approx(middle / len(ranked))


@pytest.mark.parametrize(
    ("better", "worse", "keys"),
    [
        ("As 2d 3c", "Ah Ad Kc", {}),
        ("Ks Kd Qc", "2s 2d Ac", {}),
        ("As Kd 9c", "Ah 4d 2c", {}),
        ("As Kd 9c", "Ah Kc 8c", {}),
        ("9s 9d 3c", "9h 9c 2c", {}),
        ("2h 2d 3c", "Ks Ad 2c", {}),
        ("2s 2d 2c", "Ah Kh Qh", {}),
        ("As 2s 3s", "Ah Kh Jh", {}),
        ("2s 3s 5s", "Ah Kd Qh", {}),
        ("2h 3d 4h", "2s 3s As", {"a23": "none", "flush_beats_straight": False}),
        ("Ah 2d 3h", "As Ks Js", {"flush_beats_straight": False}),
        ("2s 3s 4d", "Ah 2d 3h", {}),
        ("Ah 2d 3h", "Ks Qs Jd", {"a23": "second"}),
        ("As Ks Qd", "Ah 2d 3h", {"a23": "second"}),
        ("Ah 2h 3h", "Ks Qs Js", {"a23": "second"}),
        ("As 4s 2c", "Ah 2d 3h", {"a23": "none"}),
        ("2s 3s 5d", "Ah Ad Ac", {}),
        ("2s 3s 5d", "4h 4d 4c", {}),
        ("2h 3h 6d", "2s 3s 5d", {}),
        ("4h 4d 4c", "2s 3s 5s", {}),
        ("2s 3s 5d", "Ah Ad Ac", {"two_three_five": "aces"}),
        ("Kh Kd Kc", "2s 3s 5d", {"two_three_five": "aces"}),
        ("Ah Ad Ac", "2s 3s 5d", {"two_three_five": "off"}),
    ],
)
def test_which_hand_is_better(better, worse, keys):
    assert wins(better, worse, **keys)
    assert not wins(worse, better, **keys)


def test_suits_never_break_a_tie():
    assert not wins("As Ks 9s", "Ac Kc 9c")
    assert not wins("Ac Kc 9c", "As Ks 9s")


@pytest.mark.parametrize(
    ("hands", "two_three_five", "winners"),
    [
        (["As Ad Ac", "2s 3s 5d", "9h 7d 4c"], "trips", (3,)),
        (["As Ad Ac", "2s 3s 5d", "Kh Kd Kc"], "trips", (2,)),
        (["As Ad Ac", "2s 3s 5d", "Kh Kd Kc"], "aces", (3,)),
        (["As Ad Ac", "2s 3s 5d", "Kh Kd Kc"], "off", (1,)),
        (["As Ad Ac", "2s 3s 5d", "2h 3h 5c"], "trips", (2, 3)),
    ],
)
def test_at_a_showdown_235_first_removes_the_trips_that_it_beats(hands, two_three_five, winners):
    assert best(Rules(two_three_five=two_three_five), dict(enumerate(map(unpile, hands), 1))) == winners
