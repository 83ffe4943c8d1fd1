"""Players who come and go in a room, and whose chips are whose."""

from tests.net.served import deal, guest, opened, reopened, turned_away
from tests.net.test_screens import sitting, until
from tests.tui.driving import paizhuo

TWO = "zhajinhua --players human,human --seed evening --name x"
THREE = TWO.replace("human,", "human,human,")


async def arrange(one, move):
    await one.until(lambda table: table["housekeeping"])
    return await one.ask("play", move=move, version=one.table["version"])


async def fold_out(*guests):
    """Each folds when their turn comes, until the hand is over."""
    while guests[0].table["view"]["turn"]:
        version = guests[0].table["version"]
        for one in guests:
            if "fold" in one.table["legal"] and one.table["version"] == version:
                assert await one.play("fold") is None
        for one in guests:
            await one.reach(version + 1)


def standings():
    return {each["name"]: each for each in paizhuo("stats zhajinhua --save x --json").json["standings"]}


async def test_the_host_adds_a_seat_and_its_guest_is_in_the_save_by_name():
    async with (
        opened(TWO, hosted=True) as room,
        guest(room.host_url, "Mei") as mei,
        guest(room.url, "Jun") as jun,
    ):
        await deal(mei, jun)
        await fold_out(mei, jun)
        assert await turned_away(room.url, "Bo") == "table-full"
        assert [await arrange(jun, move) for move in ("add-chair", "add bold", "end", "sit-out 1")] == [
            "host-only"
        ] * 4
        assert [await arrange(mei, move) for move in ("join", "add-chair")] == ["host-only", None]
        async with guest(room.url, "Bo") as bo:
            await deal(mei, jun, bo)
            assert [seat["held"] for seat in bo.table["view"]["seats"]] == [3, 3, 3]
    assert [*standings()] == ["Mei", "Jun", "Bo"]


async def test_a_guest_who_takes_a_bots_seat_starts_with_chips_of_their_own():
    async with opened(THREE) as room, guest(room.url, "Mei") as mei, guest(room.url, "Jun") as jun:
        await deal(mei, jun)
        async with guest(room.url, "Bo") as bo:
            await fold_out(mei, jun)
            await bo.until(lambda table: "deal" in table["legal"] and table["players"][2]["name"] == "Bo")
            place = bo.table["view"]["seats"][2]
            assert (place["chips"], place["cards"], place["held"]) == (200, None, 0)
    scores = standings()
    assert scores["Bo"]["net"] == 0 and scores["Uncle Qian"]["left"] and scores["Uncle Qian"]["net"]
    assert sum(each["net"] for each in scores.values()) == 0


async def test_a_guest_leaves_for_good_and_comes_back_to_their_chips_after_a_restart():
    async with opened(TWO) as room, guest(room.url, "Mei") as mei, guest(room.url, "Jun") as jun:
        await deal(mei, jun)
        await fold_out(mei, jun)
        chips, way_back = jun.table["view"]["seats"][1]["chips"], jun.company["rejoin"]["url"]
        assert await arrange(mei, "leave 2") == "host-only"
        await jun.socket.send_json({"type": "play", "move": "leave", "version": jun.table["version"]})
        assert await jun.ending() == "cashed-out"
        await mei.sees("present", "vacant")
        mei_back = mei.company["rejoin"]["url"]
    async with reopened("x") as room, guest(mei_back) as mei:
        assert await turned_away(way_back) == "wrong-code"
        async with guest(room.url, "Jun") as jun:
            await jun.until(lambda table: "deal" in table["legal"] and not table["view"]["gone"])
            assert jun.table["view"]["seats"][1]["chips"] == chips != 200


async def test_nobody_waits_for_one_who_sits_out_and_a_showing_leaves_the_others_ready():
    async with (
        opened(THREE) as room,
        guest(room.url) as one,
        guest(room.url) as two,
        guest(room.url) as three,
    ):
        await deal(one, two, three)
        await fold_out(one, two, three)
        assert await one.play("deal") is None
        assert await two.play("show") is None
        assert await two.play("deal") is None
        assert await arrange(three, "sit-out") is None
        view = (await three.until(lambda table: table["view"]["hand"] == 2))["view"]
        assert view["seats"][2]["status"] == "resting"


async def test_a_room_does_not_deal_before_someone_who_is_broke_has_chosen():
    deck = '--deck "2s As Ks 4d Ad Kd 7h 9c 8c" --rule chips=1'
    async with (
        opened(f"{TWO.replace('human,', 'human,caller,')} {deck}") as room,
        guest(room.url) as one,
        guest(room.url) as two,
    ):
        await deal(one, two)
        assert await one.play("all-in") is None
        assert await two.play("rebuy") is None
        assert await two.play("deal") is None
        await one.sees("present", "bot", "ready")
        assert one.table["legal"][:2] == ["rebuy", "deal"]
        assert await one.play("rebuy") is None
        assert await one.play("deal") is None
        assert len((await one.until(lambda table: table["view"]["hand"] == 2))["view"]["live"]) == 3


async def test_a_guest_who_comes_for_an_empty_chair_in_mid_hand_is_dealt_the_next():
    async with opened(TWO) as room, guest(room.url, "Mei") as mei, guest(room.url, "Jun") as jun:
        assert await arrange(mei, "add-chair") is None
        await deal(mei, jun)
        assert mei.company["seats"] == ["present", "present", "vacant"]
        async with guest(room.url, "Bo") as bo:
            assert (bo.table["seat"], bo.table["legal"], bo.company["waiting"]) == (3, [], [[3, "Bo"]])
            await fold_out(mei, jun)
            await deal(bo, mei, jun)
            assert bo.table["view"]["seats"][2]["held"] == 3
    told = paizhuo("export x").out
    assert "Bo sat down in seat 3" in told and "left the table" not in told


async def test_a_removed_guests_hand_is_finished_under_their_name():
    async with (
        opened(TWO, hosted=True) as room,
        guest(room.host_url, "Mei") as mei,
        guest(room.url, "Jun") as jun,
    ):
        await deal(mei, jun)
        assert await mei.ask("for-seat", what="remove", seat=2) is None
        assert {"kind": "cautious", "name": "Jun"} in [
            told["players"][1] for told in mei.heard if "players" in told
        ]


async def test_a_guest_who_is_away_pays_no_ante_and_is_dealt_in_again_even_after_a_restart():
    async with opened(THREE) as room, guest(room.url, "Mei") as mei, guest(room.url, "Jun") as jun:
        async with guest(room.url, "Bo") as bo:
            await mei.sees("present", "present", "present")
        await mei.sees("present", "present", "away")
        for _hand in range(2):
            await deal(mei, jun)
            place = mei.table["view"]["seats"][2]
            assert (place["status"], place["chips"], mei.table["view"]["pot"]) == ("resting", 200, 2)
            await fold_out(mei, jun)
        ways = [one.company["rejoin"]["url"] for one in (mei, bo)]
    async with reopened("x") as room, guest(ways[0]) as mei, guest(ways[1]) as bo:
        await deal(bo, mei)
        assert [seat["held"] for seat in mei.table["view"]["seats"]] == [3, 0, 3]
    assert paizhuo("check").status == 0
    assert "Bo was away or out of time" in paizhuo("export x").out


async def test_one_who_chose_to_sit_out_still_does_on_coming_back():
    async with opened(THREE) as room, guest(room.url) as mei, guest(room.url) as jun:
        async with guest(room.url) as bo:
            assert await arrange(bo, "sit-out") is None
        await deal(mei, jun)
        async with guest(bo.company["rejoin"]["url"]):
            await fold_out(mei, jun)
            await deal(mei, jun)
            assert [seat["held"] for seat in mei.table["view"]["seats"]] == [3, 3, 0]


async def test_with_the_only_rival_away_the_table_waits_and_says_for_whom():
    async with opened(TWO) as room, sitting(room.url, "Mei") as mei:
        async with guest(room.url, "Jun") as jun:
            await until(mei, "Jun")
        await until(mei, "away")
        await mei.press("enter")
        await until(mei, "Waiting for Jun to come back.")
        async with guest(jun.company["rejoin"]["url"]) as jun:
            assert await jun.play("deal") is None
            await until(mei, "space Ready")
            await mei.press("space")
            await until(mei, "Hand 1")


async def test_a_winner_is_told_whose_rebuy_the_table_waits_for():
    table = f'{TWO} --deck "2s As 4d Ad 7h Ac" --rule chips=1'
    async with (
        opened(table, hosted=True) as room,
        guest(room.host_url, "Mei") as mei,
        sitting(room.url) as jun,
    ):
        await jun.press("enter")
        await mei.play("deal")
        await mei.play("all-in")
        await until(jun, "Waiting for Mei to buy in again.")
        assert await mei.play("rebuy") is await arrange(mei, "sit-out") is None
        await until(jun, "Waiting for Mei to sit in again.")
