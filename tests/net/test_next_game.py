"""A game that is over, and the next with the same guests."""

from saves import rooms
from tests.net.served import deal, guest, opened
from tests.net.test_evening import THREE, TWO, arrange, fold_out
from tests.net.test_screens import sitting, until
from tests.store import STORE
from tests.tui.driving import paizhuo
from tui.games.catalogue import GAMES
from tui.net.server import open_room


async def start_anew(one):
    return await one.ask("play", move="new-game", version=one.table["version"])


async def test_the_host_starts_another_game_and_a_chair_that_was_left_stays_empty():
    async with (
        opened(THREE, hosted=True) as room,
        guest(room.host_url, "Mei") as mei,
        guest(room.url, "Bo") as bo,
        guest(room.url, "Jun") as jun,
    ):
        await deal(mei, bo, jun)
        await fold_out(mei, bo, jun)
        await bo.socket.send_json({"type": "play", "move": "leave", "version": bo.table["version"]})
        await mei.sees("present", "vacant", "present")
        assert await start_anew(mei) == "not-now"
        assert await arrange(mei, "end") is None
        assert [await start_anew(one) for one in (jun, mei, mei)] == ["host-only", None, "not-now"]
        table = await jun.until(lambda table: not table["version"])
        assert (table["name"], table["seat"], table["practice"]) == ("Zha Jin Hua 1", 3, False)
        assert [seat["chips"] for seat in table["view"]["seats"]] == [200, 0, 200] and not table["view"][
            "gone"
        ]
        await deal(mei, jun)
        assert [seat["held"] for seat in jun.table["view"]["seats"]] == [3, 0, 3]
        STORE.open(STORE.find("x")).close()  # The room has let go of it.
    assert paizhuo("check").status == 0
    standings = paizhuo("stats zhajinhua --save 'Zha Jin Hua 1' --json").json["standings"]
    assert [each["name"] for each in standings] == ["Mei", "Jun"]


async def test_the_old_save_opens_the_room_at_its_newest_game_with_the_same_codes():
    async with opened(f"{TWO} --rule hands=1") as room, guest(room.url) as mei, guest(room.url, "Jun") as jun:
        await deal(mei, jun)
        await fold_out(mei, jun)
        assert await start_anew(jun) is None
        way_back = jun.company["rejoin"]["url"]
    with rooms.opened(STORE.find("x").id, GAMES.game) as saved:
        async with open_room(GAMES, saved, {}, hosted=False), guest(way_back) as jun:
            assert (jun.table["seat"], jun.table["legal"], jun.table["rules"]["hands"]) == (2, ["deal"], 1)
            assert jun.table["players"][1]["name"] == "Jun"


async def test_a_guest_who_comes_for_a_removed_players_seat_as_the_game_ends_plays_the_next():
    async with opened(f"{TWO} --rule hands=1", hosted=True) as room, guest(room.host_url, "Mei") as mei:
        async with guest(room.url, "Jun") as jun:
            await deal(mei, jun)
            await jun.ask("say", text="Cheat!")
            await mei.ask("for-seat", what="remove", seat=2)
        while mei.table["view"]["phase"] != "over":
            await (mei.play("fold") if mei.table["legal"] else mei.read())
        async with sitting(mei.company["invitation"]["play"]["url"], "Bo") as bo:
            assert "you are in the next one" in bo.sees and "New game" not in bo.sees
            assert "A bot is playing" not in bo.sees
            await start_anew(mei)
            await until(bo, "space Ready")
            assert "2 Bo" in bo.sees
            await bo.press("t")
            assert "Jun: “Cheat!”" in bo.sees and "Bo: “" not in bo.sees


async def test_one_key_starts_the_next_game_and_a_fold_ahead_does_not_outlive_its_own():
    async with opened("zhajinhua --players human,caller --rule hands=1") as room, sitting(room.url) as mei:
        await mei.press("enter")
        await until(mei, "Your move")
        mei.screen.controls.autopilot.fold_ahead(True)
        await mei.press("f")
        await until(mei, "n New game")
        await mei.press("n")
        await until(mei, "space Ready")
        await mei.press("space")
        await until(mei, "Your move")
        assert mei.screen.controls.view.me.status == "blind"


async def test_a_guest_who_is_away_sits_out_the_new_games_first_hand():
    async with opened(f"{THREE} --rule hands=1") as room, guest(room.url) as mei, guest(room.url) as jun:
        async with guest(room.url) as bo:
            await deal(mei, jun, bo)
            await fold_out(mei, jun, bo)
        await mei.sees("present", "present", "away")
        assert await start_anew(mei) is None
        await deal(mei, jun)
        assert [seat["chips"] for seat in jun.table["view"]["seats"]] == [199, 199, 200]
