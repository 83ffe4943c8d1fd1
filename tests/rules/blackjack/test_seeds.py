"""A seed deals one player the same cards in every version."""

import zlib
from decimal import Decimal

import pytest

from rules.blackjack import events as e
from rules.blackjack import moves as m
from rules.blackjack.game import GAME
from tests.rules.blackjack.seated import seated

# Recorded from commit 1aacb06: the first cards, a checksum of the first 2,000 or so, and the chips by then.
RECORDED = [
    ("vegas", {}, "Qd 5s Tc 4c 5h Qs", 2721945209, "957.5"),
    ("downtown", {}, "Jd Qc 5c Td Ah Kh", 3383084390, "952.5"),
    ("european", {}, "Qd 5s Tc 4c 5h Qs", 2997366837, "936.5"),
    ("simple", {}, "Qd Tc 4s 6c 3h 5d", 1451143231, "46"),
    ("banker", {}, "Qd Tc 4s 6c 3h 5d", 1695542925, "949"),
    ("vegas", {"decks": 1, "penetration": 0.9}, "Qd Tc 4s 6c 3h 5d", 1144069956, "940.5"),
]


@pytest.mark.parametrize(("table", "changes", "first", "checksum", "chips"), RECORDED)
def test_a_seed_deals_what_it_always_has(table, changes, first, checksum, chips):
    state, cards = seated("human", seed="lucky", table=table, **changes), []
    while len(cards) < 2000:
        place, legal = state.at(1), GAME.legal(state, 1)
        low = state.phase == "playing" and place.hands[place.active].total < 17
        wanted = m.Split(), m.Hit() if low else m.Stand(), m.Stand(), m.Decline(), m.Deal(), m.Restart()
        state, events = GAME.step(state, 1, next((move for move in wanted if move in legal), m.Bet(1)))
        cards += [each.card for each in events if isinstance(each, e.PlayerDrew | e.DealerDrew | e.HoleDealt)]
    assert (" ".join(cards[:6]), zlib.crc32(" ".join(cards).encode())) == (first, checksum)
    assert state.at(1).chips == Decimal(chips)
