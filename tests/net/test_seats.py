"""Getting a seat, keeping it, and losing it."""

import json

import pytest

from tests.net.served import deal, eventually, guest, opened, reopened, turned_away
from tui.games.catalogue import GAMES
from tui.live.company import Rename
from tui.net.client import CannotJoin, Link, join

# With a given deck the last seat deals, so seat 1 moves first. Seat 3 holds the queens.
THREE = "zhajinhua --players human,human,human --name evening --seed 1 --deck 'As Ks Qs Ah Kh Qh Ad Kd Qd'"
TWO = "zhajinhua --players human,human --name evening --deck 'As Ks Ah Kh Ad Kd'"


def way_back(one):
    return one.company["rejoin"]["url"]


async def test_seats_fill_in_order_around_the_bots_and_then_the_table_is_full():
    async with (
        opened("zhajinhua --players bold,human,cautious,human") as room,
        guest(room.url, "Mei") as mei,
        guest(room.url, "Jun") as jun,
        guest(room.watch_url) as watcher,
    ):
        assert [one.table["seat"] for one in (mei, jun, watcher)] == [2, 4, None]
        assert [player.get("name") for player in watcher.table["players"]] == [None, "Mei", None, "Jun"]
        assert watcher.company["seats"] == ["bot", "present", "bot", "present"]
        assert await turned_away(room.url) == "table-full"
        codes = [Link.of(url).code for url in (room.url, room.host_url, way_back(mei), way_back(jun))]
        assert len(set(codes)) == 4 and {len(code) for code in codes} == {16}
        await mei.sees("bot", "present", "bot", "present")
        assert [code in json.dumps(mei.heard) for code in codes] == [False, False, True, False]
        assert not any(code in json.dumps(watcher.heard) for code in codes)


async def test_a_private_code_returns_to_its_seat_and_closes_the_older_connection():
    async with opened(TWO) as room, guest(room.url, "Mei") as mei, guest(way_back(mei)) as again:
        assert (again.table["seat"], again.table["players"][0]["name"]) == (1, "Mei")
        assert await mei.ending() == "replaced"
        assert again.company["seats"] == ["present", "empty"]


async def test_join_remembers_a_seat_even_when_the_table_is_locked_and_the_invitation_renewed():
    async with opened(THREE, hosted=True) as room, guest(room.host_url) as host:
        await (await join(GAMES, room.url, "Mei")).close()
        await host.sees("present", "away", "empty")
        assert await host.ask("switch", what="locked", on=True) is None
        with pytest.raises(CannotJoin, match="locked"):
            await join(GAMES, room.url, "Jun")
        assert await host.ask("renew") is None
        with pytest.raises(CannotJoin, match="no longer valid"):
            await join(GAMES, room.url, "Jun")
        code = room.room.guests.at(2).code
        assert await turned_away(room.url, remembered=[code]) == "wrong-code"
        mei = await join(GAMES, room.url, "Mei")
        await mei.close()
        assert mei.seat == 2


async def test_a_second_window_is_a_second_guest():
    async with opened(TWO) as room:
        both = [await join(GAMES, room.url) for _ in range(2)]
        for one in both:
            await one.close()
        assert [one.seat for one in both] == [1, 2]


async def test_join_with_no_name_returns_to_the_seat_that_waits_and_never_guesses_between_two():
    async with opened(THREE) as room:

        async def visit(name=""):
            await (one := await join(GAMES, room.url, name)).close()
            await eventually(lambda: one.seat not in room.room.crowd.present)
            return one.seat

        assert [await visit("Jun"), await visit()] == [1, 1]
        jun = await join(GAMES, room.url)
        bo = await join(GAMES, room.url)
        await bo.ask(Rename("Bo"))
        assert (jun.seat, bo.seat, jun.latest.info.players[0].name) == (1, 2, "Jun")
        await jun.close()
        await bo.close()
        await eventually(lambda: not room.room.crowd.present)
        with pytest.raises(CannotJoin, match=r"Bo, Jun\. .* --as NAME"):
            await visit()
        assert [await visit(name) for name in ("Bo", "Jun", "Lan")] == [2, 1, 3]


async def test_renewing_revokes_both_invitations_and_keeps_the_seats():
    async with (
        opened(THREE, hosted=True) as room,
        guest(room.host_url) as host,
        guest(room.url) as mei,
        guest(room.watch_url) as watcher,
    ):
        assert await host.ask("renew") is None
        assert await watcher.ending() == "removed"
        assert [await turned_away(url) for url in (room.url, room.watch_url)] == ["wrong-code"] * 2
        assert await mei.ask("say", text="still here") is None
        async with guest(host.company["invitation"]["play"]["url"]) as jun:
            assert jun.table["seat"] == 3


async def test_a_removed_guest_has_no_way_back_and_a_bot_plays_the_hand_on():
    async with opened(TWO, hosted=True) as room, guest(room.host_url) as host, guest(room.url, "Mei") as mei:
        await deal(host, mei)
        code = way_back(mei)
        await host.play("call")
        assert await host.ask("for-seat", what="remove", seat=2) is None
        assert await mei.ending() == "removed"
        assert await turned_away(code) == await turned_away(room.url, remembered=[code[-16:]]) == "wrong-code"
        table = await host.until(lambda table: table["version"] > 2)
        assert table["company"]["seats"][1] == "bot"


async def test_a_seat_that_is_given_back_has_a_new_code_that_its_old_holder_never_hears():
    async with (
        opened(TWO, hosted=True) as room,
        guest(room.host_url) as host,
        guest(room.url, "Mei") as thief,
    ):
        old = way_back(thief)
        assert await host.ask("for-seat", what="give-back", seat=2) is None
        seat, address = host.company["invitation"]["given_back"]
        assert await thief.ending() == "replaced"
        assert address["url"][-16:] not in json.dumps(thief.heard)
        assert await turned_away(old) == "wrong-code"
        async with guest(address["url"]) as mei:
            assert (seat, mei.table["seat"], mei.table["players"][1]["name"]) == (2, 2, "Mei")


async def test_only_the_host_runs_the_room_and_only_seats_that_make_sense():
    async with (
        opened("zhajinhua --players human,human,bold", hosted=True) as room,
        guest(room.host_url) as host,
        guest(room.url) as mei,
        guest(room.watch_url) as watcher,
    ):
        for one in (mei, watcher):
            for what in ("locked", "coach", "sharing"):
                assert await one.ask("switch", what=what, on=True) == "host-only"
            assert await one.ask("for-seat", what="remove", seat=1) == "host-only"
            assert await one.ask("renew") == await one.ask("move-on") == "host-only"
        for what, seat in [
            ("remove", 1),
            ("give-back", 1),
            ("bot", 2),
            ("remove", 3),
            ("bot", 9),
            ("bot", 0),
        ]:
            assert await host.ask("for-seat", what=what, seat=seat) == "not-that-seat"


async def test_whoever_takes_over_from_a_bot_never_sees_the_hand_that_it_held():
    """Or a player could come in a second time, to look at a rival's cards."""

    def knows_the_queens(one):
        return any(card in json.dumps(one.heard) for card in ("Qs", "Qh", "Qd"))

    async with opened(THREE) as room, guest(room.url) as mei, guest(room.url) as jun:
        await deal(mei, jun)
        assert jun.company["seats"] == ["present", "present", "bot"]
        for one in (mei, jun):
            await one.play("raise 2" if one is mei else "raise 5")
        await mei.until(lambda table: table["legal"])
        assert {"event": "looked", "seat": 3} in mei.events
        async with guest(room.url, "Lan") as lan:
            assert (lan.table["seat"], lan.table["legal"]) == (3, [])
            assert await lan.ask("play", move="fold", version=lan.table["version"]) == "not-now"
            code = way_back(lan)
        assert not knows_the_queens(lan)
    async with reopened("evening"), guest(way_back(mei)) as mei, guest(way_back(jun)) as jun:
        async with guest(code) as lan:
            for one in (mei, jun):
                await one.play("fold")
            await lan.until(lambda table: table["legal"] == ["deal"])
            assert lan.table["players"][2] == {"kind": "human", "name": "Lan"} and not knows_the_queens(lan)
            await deal(mei, jun, lan)
        async with guest(code) as lan:
            assert not knows_the_queens(lan)
            while not lan.table["legal"]:
                await (mei, jun)[lan.table["awaited"][0] - 1].play("call")
                await lan.reach(lan.table["version"] + 1)
            await lan.play("look")
            assert lan.table["view"]["seats"][2]["cards"]


async def test_the_card_that_a_bot_has_down_is_not_shown_to_its_successor():
    async with opened("duel --players human,human", hosted=True) as room, guest(room.host_url) as host:
        assert await host.ask("for-seat", what="bot", seat=2) is None
        await host.reach(1)
        async with guest(room.url) as jun:
            assert jun.events == [{"event": "card-played", "seat": 2}]
            assert jun.table["view"]["guest"]["down"] and jun.table["view"]["guest"]["card"] is None


async def test_a_bot_in_play_cannot_be_removed_for_someone_to_see_its_cards():
    async with opened(THREE, hosted=True) as room, guest(room.host_url) as host, guest(room.url) as mei:
        await deal(host, mei)
        assert await host.ask("for-seat", what="remove", seat=3) == "bot-in-play"


async def test_before_the_first_hand_a_bot_gets_up_at_once():
    async with opened(TWO, hosted=True) as room, guest(room.host_url) as host:
        await host.ask("for-seat", what="bot", seat=2)
        async with guest(room.url) as mei:
            await deal(mei, host)
            assert mei.table["view"]["seat"] == 2


async def test_a_dropped_client_comes_back_by_itself_and_hears_what_it_missed():
    async with opened(TWO) as room, guest(room.url) as mei:
        jun, heard = await join(GAMES, room.url), []
        jun.subscribe(heard.append)
        await jun.play(GAMES.plugin("zhajinhua").ready_move, 0)
        await mei.play("deal")
        await eventually(lambda: jun.latest.version == 1)
        await jun._link._socket.close()
        await mei.play("call")
        await eventually(lambda: jun.legal)
        await jun.close()
        assert not all(update.company.connected for update in heard)
        assert [type(beat.event).__name__ for update in heard for beat in update.beats].count(
            "HandBegan"
        ) == 1
        assert (jun.seat, jun.latest.version) == (2, 2)
