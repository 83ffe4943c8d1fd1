"""A reading with watchers: what is the reader's alone, and what the watchers follow."""

import json

from tests.net.served import guest, opened, reopened
from tests.net.test_screens import sitting, until
from tests.tui.driving import paizhuo
from tui.games.tarot import card_notes


async def test_no_watcher_gets_the_clients_name_or_a_change_to_the_note():
    async with opened("tarot") as room, guest(room.url) as reader, guest(room.watch_url, frames=True) as one:
        assert await reader.ask("switch", what="sharing", on=True) is None
        for move in ("client SECRET", "auto", "revise 0 0 SECRET", "clarify 2"):
            assert await reader.play(move) is None
        assert (await one.reach(4))["view"]["extras"] == reader.table["view"]["extras"] != []
        async with guest(room.watch_url, frames=True) as late:
            assert "SECRET" not in json.dumps(one.heard + late.heard)


async def test_a_guest_reader_has_their_notes_after_a_restart_but_never_the_hosts():
    async with opened("tarot --name theirs") as room, guest(room.url) as reader:
        for move in ("note MINE", "client Mei", "auto"):
            assert await reader.play(move) is None
        code = reader.company["rejoin"]["url"]
    async with reopened("theirs"), guest(code) as reader:
        assert (reader.table["view"]["note"], reader.table["view"]["client"]) == ("MINE", "Mei")
        assert await reader.play("add MORE") is None
    for hosts in ("add SECRET", "revise 9 7"):  # Not even once it has been taken out again.
        paizhuo("resume theirs --json", hosts)
        async with reopened("theirs"), guest(code, frames=True) as reader:
            assert "SECRET" not in json.dumps(reader.heard)
            assert await reader.ask("play", move="note other", version=reader.table["version"]) == "host-only"


async def test_only_a_player_points_and_the_mark_goes_when_they_do():
    async with opened("tarot") as room, guest(room.watch_url) as watcher:
        async with guest(room.url) as reader:
            assert await watcher.ask("point", at=1) == "watching"
            assert await reader.ask("point", at=2) is None
            await watcher.until(lambda table: table["company"]["pointed"] == 2)
        await watcher.until(lambda table: table["company"]["pointed"] is None)


async def test_a_watchers_screen_follows_the_readers_and_neither_has_the_hosts_card_notes():
    card_notes.keep_note("fool", "SECRET")
    async with (
        opened("tarot --seed golden") as room,
        sitting(room.url) as reader,
        sitting(room.watch_url) as one,
    ):
        await reader.press("s w g")
        await until(one, "Waiting for the reader.")
        await one.press("g")
        await until(one, "The reader pushes")
        assert "Your two hands" in reader.sees
        await reader.press("a")
        await one.press("g")
        for person in (reader, one):
            await until(person, "Past 1/3")
            assert "Fool" in person.sees and "SECRET" not in person.sees
        await reader.press("left")
        await until(one, "Future 3/3")
        await one.press("left")
        await reader.press("n z escape m")
        assert "2/3" in one.sees and "card's page" not in reader.sees
        await reader.press("b")
        await until(one, "Bottom card 4/4")
        await one.press("left")
        await reader.press("m k")
        await until(one, "Cut card 5/5")
        # A phone gets a screen of its own at its first tap, and so starts as late as this one does.
        async with sitting(room.watch_url) as late:
            await late.press("z")
            assert "5/5" in late.sees


async def test_a_guests_longest_note_reaches_the_room():
    async with opened("tarot") as room, sitting(room.url) as reader:
        await reader.press("n")
        reader.screen.sheet.insert("字" * 10_000)
        await reader.press("escape")
        await until(reader, lambda: room.room.crowd.now.view.note == "字" * 10_000)
