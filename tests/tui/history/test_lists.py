"""Replay's lists, and the words that each game has for its own history."""

import pytest

from saves.projections.stats import StatsProjection
from tests.store import STORE
from tests.tui.driving import LARGE, at, card_room, paizhuo
from tests.tui.history.test_replay import TWO_ROUNDS, replays
from tests.tui.played import random_save


@pytest.mark.parametrize(
    ("game", "players", "listed", "unsaid"),
    [
        ("zhajinhua", None, ["Every hand", "Costliest mistakes", "Biggest pots"], ["round", "match"]),
        ("zhajinhua", "human human", ["Every hand", "Biggest pots"], ["round", "mistake"]),
        ("duel", None, ["Every match", "Costliest mistakes"], ["round", "pot", "shuffle"]),
    ],
)
async def test_a_game_has_only_its_own_lists_and_words(game, players, listed, unsaid):
    random_save(game, 20, players=players)
    async with at(card_room()) as you:
        await you.press("@saves enter y ?")
        said = you.sees
        await you.press("escape")
        said += you.lines[-1]
        await you.press("l")
        assert [title.strip() for title in you.lines[2].split("  ") if title.strip()] == listed
        assert "Try from here" in said and not [word for word in unsaid if word in said.lower()]


async def test_a_reading_has_no_rounds_and_is_tried_again_only_once_finished():
    paizhuo("play tarot --json --name Monday", "shuffle")
    (replay,) = replays(STORE.find("Monday"))
    assert not replay.finished
    async with at(card_room()) as you:
        await you.press("@saves enter y end")
        assert not [word for word in ("Round", "mistakes", "1 of 1", "Try from here") if word in you.sees]
    paizhuo("resume Monday --json", "auto")
    (replay,) = replays(STORE.find("Monday"))
    assert replay.finished and replay.try_from(replay.decisions[0], "Again").chapter.header.name == "Again"


async def test_the_lists_show_the_cards_and_what_the_mistake_was():
    async with at(card_room(TWO_ROUNDS)) as you:
        await you.press("enter s 5 0 enter s y l")
        assert "K♠ Q♦ v 6♦ You win 50." in " ".join(you.sees.split())
        await you.press("right")
        assert "10♠ 2♦ v 9♣ Stand; best: Hit 2.00 chips" in " ".join(you.sees.split())


async def test_a_table_that_tries_a_later_round_again_has_no_earlier_ones():
    async with at(card_room(TWO_ROUNDS)) as you:
        await you.press("enter s enter s y enter s y [")
        assert "There is nothing earlier." in you.sees and "partial" not in you.sees
        await you.press("home left")
        assert (you.screen.replay.number, you.screen.place) == (2, 0)
        await you.press("l")
        assert ".toml" not in you.sees and you.sees.count("You win") == 1


def test_pots_are_listed_after_the_first_person_has_left_a_shared_table():
    entry, live = random_save(
        "zhajinhua", 150, seed="out", players="human human human", chips=6, rebuys=False
    )
    ended = [n for n, beats in live.items() if beats[-1].view.ending]
    assert any(live[n][0].view.seats[0].status == "out" for n in ended)
    count = StatsProjection([entry], STORE.games)
    list(count.update())
    assert [n for n, result in count.totals().results if result.pot] == ended


async def test_the_cursor_follows_a_filter_and_an_undo():
    for name in ("Ann", "Bo 1", "Bo 2", "Cy"):
        random_save("duel", 2, title=name)
    async with at(card_room()) as you:
        await you.press("@saves enter down d y end u")
        assert you.screen.current.name == "Bo 2"
        await you.press("end /")
        await you.type("ＢＯ\n")
        assert [entry.name for entry in you.screen.entries] == ["Bo 2", "Bo 1"]
        assert you.screen.current.name == "Bo 2"


async def test_a_long_name_gives_way_to_where_the_game_stands():
    paizhuo(f'play blackjack --json --name {"x" * 60} --deck "As 9c Kd 9h"', "bet 5")
    async with at(card_room()) as you:
        await you.press("@saves enter")
        assert "round 1, 1,007.5 chips · practice" in you.lines[3]


async def test_a_verdict_stands_under_the_heading_of_its_own_round():
    random_save("duel", 20)
    async with at(card_room(), LARGE) as you:
        await you.press("@saves enter y l end enter end")
        lines = [line[-42:].strip() for line in you.lines]
        second = lines.index("Match 1, round 2")
        assert lines[second + 1][0] in "✓✗" and lines[second - 1][0] not in "✓✗"
