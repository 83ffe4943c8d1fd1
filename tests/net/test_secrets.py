"""What a guest may not know changes nothing that they are sent; and no move counts that was made blind."""

import asyncio
import itertools
import json
import random
import re
from contextlib import AsyncExitStack

import pytest

from tests.net.lag import lagging
from tests.net.served import deal, guest, opened, reopened
from tests.tui.driving import paizhuo
from tui.net.crowd import Crowd

ZHAJINHUA = (
    "zhajinhua --players human,human,human",
    "1 deal, 2 deal, 3 deal, 1 look, 1 call, 2 look, 2 call, 3 look, 3 raise 2, 1 call, 2 compare 3, 1 fold",
)
# Seat 1's cards are the same in both, and seat 2 beats seat 3.
DECKS = ("--seed a --deck '2s As Ks 7h Ah Kh 9d Ad 3d'", "--seed b --deck '2s Qc 5c 7h Jd 8h 9d 4h Td'")


@pytest.fixture
def received(tmp_path, monkeypatch):
    """Plays a script in a home of its own. Gives all the text that seat 1 and two watchers were sent."""
    runs = itertools.count()

    async def play(command, script):
        monkeypatch.setenv("PAIZHUO_HOME", str(tmp_path / str(next(runs))))
        async with opened(command) as room, AsyncExitStack() as stack:

            async def enter(url):
                return await stack.enter_async_context(guest(url, frames=True))

            seats = [await enter(room.url) for _ in room.room.guests.seats]
            watcher = await enter(room.watch_url)
            for seat, move in (step.split(" ", 1) for step in script.split(", ")):
                await seats[int(seat) - 1].reach(room.room.crowd.now.version)
                assert await seats[int(seat) - 1].play(move) is None
            late, again = await enter(room.watch_url), await enter(seats[0].company["rejoin"]["url"])
            await seats[0].ending()
            await again.ask("say", text="the end")
            for one in (watcher, late):
                await one.until(lambda table: table["company"]["chat"])
            texts = ("".join(one.texts) for one in (seats[0], again, watcher, late))
            return [re.sub(r":\d+/#\w{16}|-p \d+ \w{16}", "", text) for text in texts]

    return play


@pytest.mark.parametrize(
    ("one", "other"),
    [
        [(f"{ZHAJINHUA[0]} {deck}", ZHAJINHUA[1]) for deck in DECKS],
        [
            (f"duel --players human,human --seed {card}", f"1 play 2, 2 play 2, 2 play {card}")
            for card in "1R"
        ],
        [
            (f"blackjack --seed {hole} --deck '2s 9c 3d {hole} 4s'", "1 bet 10, 1 hit")
            for hole in ("7h", "Kd")
        ],
        [
            (f"tarot --seed {seed}", "1 shuffle, 1 swirl, 1 gather, 1 cut 20 20, 1 stack, 1 turn, 1 draw")
            for seed in "ab"
        ],
    ],
    ids=["zhajinhua", "duel", "blackjack", "tarot"],
)
async def test_cards_that_a_guest_may_not_know_change_no_byte(received, one, other):
    assert await received(*one) == await received(*other)


async def test_that_comparison_notices_a_leak(received, monkeypatch):
    monkeypatch.setattr(Crowd, "viewer", lambda _crowd, visit: visit.seat or 2)
    one, other = [await received(f"{ZHAJINHUA[0]} {deck}", ZHAJINHUA[1]) for deck in DECKS]
    assert [this == that for this, that in zip(one, other, strict=True)] == [True, True, False, False]


async def test_the_card_that_is_put_down_for_someone_absent_cannot_be_foretold(monkeypatch):
    cards = set()
    for seed in range(4):
        monkeypatch.setattr("tui.net.turns.random", random.Random(seed))
        async with opened("duel --players human,human", hosted=True) as room, guest(room.host_url) as host:
            assert await host.ask("move-on") is await host.play("play 1") is None
            cards.add(host.table["view"]["current"]["guest"][0])
    assert len(cards) > 1


async def test_nobody_moves_for_another_seat():
    async with (
        opened("zhajinhua --players human,human --deck As") as room,
        guest(room.url) as mei,
        guest(room.url) as jun,
        guest(room.watch_url) as watcher,
    ):
        assert await watcher.ask("play", move="deal", version=0) == "watching"
        await deal(mei, jun)
        await watcher.reach(1)
        assert await jun.ask("play", move="fold", version=1) == "not-now"
        assert await jun.ask("play", move="fold", version=1, seat=1) == "bad-message"
        assert await watcher.ask("play", move="fold", version=1) == "watching"
        assert await mei.ask("play", move="fold", version=2) == "stale"
        assert room.room.crowd.now.version == 1


async def test_with_lag_a_move_made_before_the_news_is_refused():
    async with (
        opened("zhajinhua --players human,human --deck As") as room,
        guest(room.url) as mei,
        lagging(room.url) as lag,
        guest(lag.url) as jun,
    ):
        await deal(mei, jun)
        lag.seconds = 0.3
        await mei.play("raise 5")
        assert await jun.ask("play", move="call", version=jun.table["version"]) == "stale"
        assert await jun.play("fold") is None


async def test_the_other_sides_face_down_card_is_no_news_but_the_same_move_twice_is_not_two():
    async with opened("duel --players human,human") as room, guest(room.url) as mei, guest(room.url) as jun:
        assert await asyncio.gather(mei.play("play 1"), jun.play("play 1")) == [None, None]
        assert await mei.ask("play", move="play 2", version=0) == "stale"


@pytest.mark.parametrize("hosted", [True, False])
async def test_a_tarot_client_never_gets_notes_and_gets_the_question_only_if_it_is_shared(hosted):
    async with (
        opened("tarot --name 'On QUESTION'", hosted=hosted) as room,
        guest(room.host_url if hosted else room.url) as reader,
        guest(room.watch_url, frames=True) as client,
    ):
        for move in ("ask QUESTION?", "note NOTE one", "add NOTE two", "auto"):
            assert await reader.play(move) is None
        assert reader.table["view"]["note"] == "NOTE one\nNOTE two"
        assert (await client.reach(4))["view"]["drawn"] == reader.table["view"]["drawn"]
        async with guest(room.watch_url, frames=True) as late:
            assert not re.search("QUESTION|NOTE", json.dumps(client.heard + late.heard))
        assert await client.ask("switch", what="sharing", on=True) == "host-only"
        assert await reader.ask("switch", what="sharing", on=True) is None
        await client.until(lambda table: table["view"]["question"] == "QUESTION?")
        async with guest(room.watch_url, frames=True) as late:
            assert "NOTE" not in json.dumps(client.heard + late.heard)


async def test_a_guest_who_is_given_the_hosts_reading_neither_sees_nor_overwrites_its_notes():
    paizhuo("play tarot --name mine --json", "note NOTE")
    async with reopened("mine") as room, guest(room.url, frames=True) as reader:
        assert await reader.ask("play", move="note other", version=1) == "host-only"
        assert await reader.play("auto") is None
        assert not re.search("NOTE|note TEXT", json.dumps(reader.heard))
