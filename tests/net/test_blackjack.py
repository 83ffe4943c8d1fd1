"""Blackjack in a room, where all bet at once."""

import asyncio

from tests.net.served import eventually, guest, opened, reopened
from tests.net.ssh_guest import needs_ssh, ssh_guest
from tests.net.test_page_door import page
from tests.net.test_screens import sitting, until
from tests.outside.window import ENTER
from tests.tui.driving import paizhuo

DECK = "--deck 'Ts 9s 8s 7h Td 9d Th Kh' --name evening"
TWO = "blackjack --players human,human --deck 'Ts 9s 7h Td 9d Kh'"
THREE = f"blackjack --players human,human,human {DECK}"


def bets(table):
    return [[hand["bet"] for hand in seat["hands"]] for seat in table["view"]["seats"]]


async def test_all_may_bet_at_the_same_moment_but_not_for_the_round_before():
    async with opened(THREE) as room, guest(room.url) as mei, guest(room.url) as jun, guest(room.url) as lan:
        asked = (one.ask("play", move=f"bet {n}", version=0) for n, one in enumerate((mei, jun, lan), 1))
        assert await asyncio.gather(*asked) == [None] * 3
        assert bets(await mei.reach(3)) == [[1], [2], [3]]
        for one in (mei, jun, lan):
            assert await one.play("stand") is None
        assert await mei.ask("play", move="bet 1", version=2) == "stale"


async def test_a_bot_takes_the_empty_seat_once_two_people_have_bet_and_never_bets_before_them():
    async with opened(THREE) as room, guest(room.url) as mei:
        await mei.play("bet 10")
        async with guest(room.url) as jun:
            assert (jun.table["version"], jun.company["seats"][2]) == (1, "empty")
            await jun.play("bet 20")
            await mei.play("stand")
            await jun.play("stand")
            table = await mei.until(lambda table: table["view"]["phase"] == "between")
            assert (bets(table), table["awaited"], mei.company["seats"][2]) == (
                [[10], [20], [1]],
                [1, 2],
                "bot",
            )


async def test_a_guest_who_comes_after_the_first_bet_has_their_name_in_the_save():
    async with opened(TWO + " --name evening") as room, guest(room.url, "Mei") as mei:
        await mei.play("bet 10")
        async with guest(room.url, "Jun") as jun:
            assert await jun.ask("play", move="bet 20", version=1) is None
            await mei.play("stand")
            await jun.play("stand")
            await jun.until(lambda table: table["view"]["phase"] == "between")
    assert "- Mei wins 10.\n- Jun wins 20." in paizhuo("export evening").out


def purses(table):
    return [seat["chips"] for seat in table["view"]["seats"]]


async def test_a_stand_ins_rounds_and_winnings_are_no_persons():
    async with opened(THREE, hosted=True) as room, guest(room.host_url, "Mei") as mei:
        await mei.play("bet 10")
        await mei.ask("move-on")
        await mei.until(lambda table: "stand" in table["legal"])
        async with guest(room.url, "Jun") as jun:
            assert (jun.table["legal"], jun.table["players"][1]["kind"]) == ([], "basic")
            await mei.play("stand")
            table = await jun.until(lambda table: table["legal"])
            assert purses(table) == [1010, 1000, 1001]
            assert await jun.ask("play", move="reseat 2", version=table["version"]) == "host-only"
            await jun.play("sit-out")
            await mei.play("sit-out")
            await mei.until(lambda table: (table["view"]["round"], table["view"]["phase"]) == (2, "between"))
    story = paizhuo("export evening").out
    assert "Jun sits out." in story and "Jun wins" not in story and "Player" not in story
    assert "Jun" not in paizhuo("stats blackjack --save evening").out


async def test_a_removed_guests_chips_pass_to_neither_the_bot_nor_the_next_guest():
    async with opened(TWO, hosted=True) as room, guest(room.host_url, "Mei") as mei:
        async with guest(room.url, "Jun") as jun:
            await mei.play("bet 10")
            await jun.play("bet 50")
            await mei.ask("for-seat", what="remove", seat=2)
        assert await mei.ask("for-seat", what="remove", seat=2) == "bot-in-play"
        await mei.play("stand")
        await mei.until(lambda table: purses(table) == [1010, 1000])
        assert [player.kind for player in room.room.guests._table.players] == ["human", "basic"]
        assert await mei.ask("for-seat", what="remove", seat=2) is None
        async with guest(mei.company["invitation"]["play"]["url"], "Lan") as lan:
            await lan.play("bet 5")
            await mei.play("bet 5")
            assert bets(await lan.reach(mei.table["version"])) == [[5], [5]]


async def test_someone_away_sits_out_when_the_others_have_bet():
    async with opened(TWO) as room, guest(room.url) as mei:
        async with guest(room.url):
            await mei.play("bet 10")
            assert mei.table["view"]["phase"] == "betting"
        assert bets(await mei.reach(2)) == [[10], []]


async def test_the_host_may_start_alone():
    async with opened(THREE, hosted=True) as room, guest(room.host_url) as host:
        await host.play("bet 10")
        assert await host.ask("move-on") is None
        assert bets(await host.until(lambda table: "stand" in table["legal"])) == [[10], [1], [1]]


async def test_the_clock_runs_from_the_first_bet_and_then_sits_the_slow_out():
    async with opened(TWO, clock=1) as room, guest(room.url) as mei, guest(room.url):
        await mei.play("bet 10")
        assert bets(await mei.reach(2)) == [[10], []]
        await mei.play("stand")
        assert (mei.table["view"]["phase"], mei.company["clock"]) == ("between", None)


async def test_the_first_to_come_back_after_a_crash_costs_nobody_their_round():
    async with opened(TWO + " --name evening") as room, guest(room.url) as jun, guest(room.url) as mei:
        await mei.play("bet 10")
        codes = [one.company["rejoin"]["url"] for one in (mei, jun)]
        await room.room.close()
    async with reopened("evening"), guest(codes[0]) as mei, guest(codes[1]) as jun:
        assert await jun.play("bet 20") is None
        assert bets(jun.table) == [[20], [10]]


async def test_anothers_bet_leaves_my_typing_and_the_last_round_as_they_are():
    async with opened(TWO) as room, guest(room.url, "Mei") as mei, sitting(room.url, "Jun") as jun:
        await jun.press("2")
        await mei.play("bet 10")
        await until(jun, "Mei bets 10.")
        await jun.press("5 enter")
        await mei.play("stand")
        await until(jun, "Your move, with 18.")
        await jun.press("s")
        await mei.play("bet 30")
        await until(jun, "bet 30")
        assert "Your 18 beats 17. You win 25." in jun.sees


async def test_a_phone_bets_on_two_spots_while_another_bets():
    async with opened(TWO) as room, guest(room.url) as mei, page(room.url) as one:
        for key in ("x", "up", "z", "right"):
            await one.press(key)
        await one.until("actions", "Bet 11 + 20")
        assert "Changing spot 1" in str(one.parts["status"])
        await mei.play("bet 5")
        await one.press("enter")
        assert bets(await mei.reach(2)) == [[5], [11, 20]]


@needs_ssh
async def test_a_guest_over_ssh_bets_and_plays():
    async with opened(TWO) as room, guest(room.url, "Mei") as mei, ssh_guest(room.ssh) as jun:
        await jun.shows("Bet 10")
        jun.send("2")
        await mei.play("bet 10")
        jun.send("5" + ENTER)
        await mei.play("stand")
        await jun.shows("Your move, with 18.")
        jun.send("s")
        await eventually(lambda: room.room.crowd.now.view.seats[1].chips == 1025)


async def test_moving_on_finishes_the_round_of_someone_away_and_no_more():
    table = "blackjack --players human,human --deck 'Ts 9s 8s As Td 9d 8d 7h'"
    async with opened(table, hosted=True) as room, guest(room.host_url) as host:
        async with guest(room.url) as jun:
            await jun.play("bet 5 5")
            await host.play("bet 10")
        await host.play("decline")
        await eventually(lambda: host.company["seats"][1] == "away")
        assert await host.ask("move-on") is None
        await host.play("stand")
        table = await host.until(lambda table: table["view"]["phase"] == "between")
        assert (purses(table), table["awaited"]) == ([1010, 995], [1, 2])
