"""Each guest at a blackjack table has a coach, a count and statistics of their own."""

from tests.net.served import guest, opened
from tests.net.test_screens import sitting, until
from tests.tui.driving import paizhuo
from tests.tui.games.blackjack.looking import felt_of, panel_of

# Mei has 11 and Jun 20, against a 9.
TABLE = "blackjack --players human,human --name evening --deck '5s Ts 9h 6d Td 8h'"


async def test_the_coach_and_the_statistics_go_by_each_persons_own_hand_and_the_count_by_everyones():
    async with (
        opened(TABLE, hosted=True) as room,
        sitting(room.host_url, "Mei") as mei,
        guest(room.url, "Jun") as jun,
    ):
        await mei.press("@coach enter escape")
        await until(mei, "g Coach")
        await mei.press("g k enter")
        await jun.play("bet 20")
        await until(mei, "▶ Double")
        assert "running" in felt_of(mei) and "+2" not in felt_of(mei)
        await mei.press("g s")
        await until(mei, "✗ 11 against 9")
        await jun.play("stand")
        await until(mei, "Place your bet")
        assert "✗ 11 against 9 You chose Stand The rule is Double" in panel_of(mei)
    people = paizhuo("stats blackjack --save evening --json").json["people"]
    assert [(each["name"], each["accuracy"], each["net"]) for each in people] == [
        ("Mei", 0, -10),
        ("Jun", 1, 20),
    ]
