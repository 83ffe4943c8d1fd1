from tests.net.served import guest, opened


async def test_two_guests_finish_a_duel():
    async with (
        opened("duel --players human,human") as room,
        guest(room.url, "Mei") as mei,
        guest(room.url, "Jun") as jun,
    ):
        while "rematch" not in mei.table["legal"]:
            for one in (mei, jun):
                table = await one.until(lambda table: table["legal"])
                assert (
                    await one.ask(
                        "play", move=table["legal"][-1 if one is mei else 0], version=table["version"]
                    )
                    is None
                )
            await mei.until(lambda table: table["version"] == jun.table["version"])
        assert mei.table["version"] >= 12
