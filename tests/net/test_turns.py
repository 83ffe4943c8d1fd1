"""Being ready, moving on, the turn clock, chat, and what a room leaves on disk."""

import asyncio
import errno
import os
import shutil
import stat
import sys

import pytest

from rules.game import MovedFor
from saves import disk, paths, rooms, trash
from saves.projections.replay import RoundReplay
from saves.projections.rounds import Rounds
from tests.net.served import deal, guest, opened, reopened, turned_away
from tests.store import STORE
from tests.tui.driving import paizhuo
from tui.games.catalogue import GAMES

TWO = "zhajinhua --players human,human --name evening --deck 'As Ks Ah Kh Ad Kd'"
THREE = "zhajinhua --players human,human,human --name evening --deck As"


async def test_two_guests_finish_a_duel_and_both_ask_for_the_rematch():
    async with opened("duel --players human,human") as room, guest(room.url) as mei, guest(room.url) as jun:
        while mei.table["legal"] != ["rematch"]:
            assert await mei.play(mei.table["legal"][-1]) is None
            await jun.reach(mei.table["version"])
            assert await jun.play(jun.table["legal"][0]) is None
            await mei.reach(jun.table["version"])
        await mei.play("rematch")
        assert (mei.table["view"]["match"], mei.table["legal"]) == (1, [])
        await jun.play("rematch")
        assert jun.table["view"]["match"] == 2


async def test_the_hand_starts_when_all_who_are_present_are_ready():
    async with opened(THREE) as room, guest(room.url) as mei, guest(room.url) as jun:
        async with guest(room.url) as lan:
            await mei.play("deal")
            await jun.play("deal")
            assert await jun.ask("play", move="deal", version=0) is None
            await lan.sees("ready", "ready", "present")
            assert (lan.table["version"], lan.table["legal"], jun.table["legal"]) == (0, ["deal"], [])
        await mei.until(lambda table: table["view"]["hand"])
        assert mei.company["seats"] == ["present", "present", "away"]


async def test_one_who_leaves_is_no_longer_ready():
    async with opened(TWO) as room, guest(room.url) as mei:
        async with guest(room.url) as jun:
            await jun.play("deal")
        await mei.sees("present", "away")
        async with guest(jun.company["rejoin"]["url"]) as jun:
            await mei.play("deal")
            assert (mei.table["version"], mei.company["seats"]) == (0, ["ready", "present"])


async def test_all_may_get_ready_at_the_same_moment():
    async with opened(THREE) as room, guest(room.url) as mei, guest(room.url) as jun, guest(room.url) as lan:
        assert await asyncio.gather(*(one.play("deal") for one in (mei, jun, lan))) == [None] * 3
        assert (await mei.reach(1))["version"] == 1


async def test_the_host_moves_on_past_someone_away_but_not_past_someone_present():
    async with opened(TWO, hosted=True) as room, guest(room.host_url) as host:
        async with guest(room.url) as jun:
            await deal(host, jun)
            await host.play("call")
            assert await host.ask("move-on") == "nobody-absent"
        await host.sees("present", "away")
        assert await host.ask("move-on") is None
        assert host.table["events"][:2] == [{"event": "moved-for", "seat": 2}, {"event": "folded", "seat": 2}]


async def test_moving_on_never_moves_for_a_bot_that_is_standing_in():
    async with opened("duel --players human,human", hosted=True) as room, guest(room.host_url) as host:
        for message in ({"type": "for-seat", "what": "bot", "seat": 2}, {"type": "move-on"}):
            await host.socket.send_json(message)
        await host.reach(1)
        assert await host.play("play 1") is None
        assert [each["refused"] for each in host.heard if each["type"] == "answer"][:2] == [
            None,
            "nobody-absent",
        ]


async def test_the_clock_folds_and_that_is_marked_in_the_log_the_save_the_replay_and_the_export():
    async with opened(TWO, clock=1) as room, guest(room.url, "Mei") as mei, guest(room.url, "Jun") as jun:
        assert jun.company["clock"] is None
        await deal(mei, jun)
        assert jun.company["clock"] == 1
        await jun.reach(2)
        assert jun.table["events"][:2] == [{"event": "moved-for", "seat": 1}, {"event": "folded", "seat": 1}]
        assert jun.company["clock"] is None
        async with guest(room.watch_url) as late:
            assert {"event": "moved-for", "seat": 1} in late.events
    entry = STORE.find("evening")
    assert (entry.path / "000001.toml").read_text().count("absent = true") == 1
    replay = RoundReplay(GAMES.game("zhajinhua"), Rounds(entry.path, GAMES.game).get(1))
    assert MovedFor(1) in [beat.event for beat in replay.beats]
    assert (
        "Mei was away or out of time, so the table moved for them.\n- Mei folded"
        in paizhuo("export evening").out
    )
    assert paizhuo("check evening").status == 0


async def test_the_clock_stands_at_blackjack():
    async with opened("blackjack --deck '9s 9c 9d 7h'", clock=1) as room, guest(room.url) as mei:
        assert mei.company["clock"] is None
        await mei.play("bet 10")
        assert [event["event"] for event in (await mei.reach(2))["events"]][:2] == ["moved-for", "stood"]


async def test_the_clock_does_not_run_until_the_other_side_has_come_and_a_card_is_down():
    async with opened("duel --players human,human", clock=30) as room, guest(room.url) as mei:
        assert mei.company["clock"] is None
        async with guest(room.url) as jun:
            assert jun.company["clock"] is None
            assert await jun.play("play 1") is None
            assert jun.company["clock"] == 30


async def test_chat_reaches_everyone_and_a_watcher_cannot_pass_for_a_player():
    async with opened(TWO) as room, guest(room.url, "Mei") as mei, guest(room.watch_url, "Mei") as watcher:
        assert await mei.ask("say", text=" 你好 ") is await watcher.ask("say", text="fold!") is None
        await mei.until(lambda table: len(table["company"]["chat"]) == 2)
        said = [(each["seat"], each["text"]) for each in mei.company["chat"]]
        assert said == [(1, "你好"), (None, "fold!")] and mei.table["version"] == 0
        assert await mei.ask("say", text=" ") == await mei.ask("say", text="x" * 201) == "bad-chat"


@pytest.fixture
def full_disk(monkeypatch):
    """Holds how many more syncs succeed, or None for all."""
    left, sync = [None], disk._sync

    def sync_or_fail(descriptor):
        if left[0] == 0:
            raise OSError(errno.ENOSPC, "No space left on device")
        left[0] = left[0] and left[0] - 1
        sync(descriptor)

    monkeypatch.setattr(disk, "_sync", sync_or_fail)
    monkeypatch.setattr("tui.net.turns.RETRY_SECONDS", 0.01)
    return left


async def test_on_a_full_disk_nothing_is_done_and_play_goes_on_afterwards(full_disk, home):
    async with opened("zhajinhua --players human,caller,human --deck As") as room, guest(room.url) as mei:
        room.room.turns.report = (problems := []).append
        full_disk[0] = 0
        assert await turned_away(room.url) == "not-saved"
        full_disk[0] = None
        async with guest(room.url) as jun:
            await mei.play("deal")
            full_disk[0] = 0
            assert await jun.play("deal") == "not-saved"
            await mei.sees("present", "bot", "present")
            full_disk[0] = None
            await deal(mei, jun)
            full_disk[0] = 0
            assert await mei.play("call") == "not-saved"
            assert await mei.ask("say", text="oh dear") is None
            full_disk[0] = 2  # Enough for her move, and not for the bot's.
            assert await mei.play("call") is None
            assert (await jun.until(lambda table: table["company"]["stalled"]))["version"] == 2
            full_disk[0] = None
            assert await jun.play("fold") is None
            assert not jun.company["stalled"] and str(home) not in str(mei.heard + jun.heard)
            assert [problem.detail for problem in problems] == ["ENOSPC"] * 3


async def one_hand_begun():
    async with opened(TWO) as room, guest(room.url, "Mei") as mei, guest(room.url, "Jun") as jun:
        await deal(mei, jun)
        await mei.play("look")
    return room, mei


async def test_a_rooms_save_resumes_alone_and_holds_no_code():
    room, mei = await one_hand_begun()
    assert paizhuo("check evening").status == 0
    first, second = paizhuo("resume evening --json", "fold").lines
    assert (first["view"], second["refused"]) == (mei.table["view"], None)
    text = "".join(file.read_text() for file in STORE.find("evening").path.iterdir())
    codes = [url[-16:] for url in (room.url, room.watch_url, room.host_url, mei.company["rejoin"]["url"])]
    assert "Jun" in text and not any(code in text for code in codes)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
async def test_codes_and_the_key_are_for_the_owner_only():
    await one_hand_begun()
    rooms.remember("a visit", "a" * 16)
    folder = paths.data() / "rooms"
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert [stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()] == [0o600] * 3


async def test_a_copy_of_a_save_is_another_room_and_a_deleted_one_keeps_its_codes_while_in_the_trash():
    room, _mei = await one_hand_begun()
    entry = STORE.find("evening")
    shutil.copytree(entry.path, paths.saves() / "copy")
    async with reopened("copy") as copy:
        assert await turned_away(f"{copy.url[:-16]}{room.url[-16:]}") == "wrong-code"
    STORE.delete(entry)
    long_ago = (0, entry.path.parent.stat().st_mtime - (trash.DAYS + 1) * 86400)
    for file in (paths.data() / "rooms").iterdir():
        os.utime(file, long_ago)
    rooms.forget_old()
    assert rooms.load(entry.id).invitation == room.url[-16:]
    shutil.rmtree(paths.trash())
    rooms.forget_old()
    assert {file.name for file in (paths.data() / "rooms").iterdir()} == {"copy.toml", "host-key"}
