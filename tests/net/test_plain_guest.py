"""`join --json` and `join --plain`, without their process: test_commands.py has that."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest

from tests.net.served import deal, eventually, guest, opened
from tui.cli.plain_guest import PlainGuest, Typed
from tui.games.catalogue import GAMES
from tui.net.client import join

# For each game: a table, a script, and words in which it ends.
SCRIPTS = {
    "blackjack": ("--deck 'Ts 9c Td 8h'", ("bet 10", "stand"), "17"),
    "zhajinhua": ("--players human,caller --deck As", ("deal", "look", "call", "fold"), "Mei folded."),
    "duel": ("--players human,random --seed 1", ("play 3", "play 4"), "Mei"),
    "tarot": ("--seed 1", ("ask Why?", "note Because.", "auto"), "Past"),
}
TWO = "zhajinhua --players human,human --deck As"


@pytest.fixture
def joined(capsys):
    """One at a time. It has `out`, all that it has printed, and `type`, which waits for the answers."""

    class Joined(PlainGuest):
        text = ""

        @property
        def out(self):
            self.text += capsys.readouterr().out
            return self.text

        @property
        def lines(self):
            return [json.loads(line) for line in self.out.splitlines()]

        async def type(self, *lines):
            for line in lines:
                self.typed.put_nowait(Typed(line, self.printed.version))
            self.typed.put_nowait(None)
            await self.answer_all()

    @asynccontextmanager
    async def enter(url, name="Mei", *, as_json=False):
        one = Joined(await join(GAMES, url, name), json=as_json)
        try:
            await one.begin()
            yield one
        finally:
            await one.handle.close()

    return enter


@pytest.mark.parametrize("as_json", [True, False], ids=["json", "plain"])
@pytest.mark.parametrize("game", GAMES)
async def test_a_script_that_is_piped_all_at_once_plays(joined, game, as_json):
    options, script, words = SCRIPTS[game]
    async with opened(f"{game} {options}") as room, joined(room.url, as_json=as_json) as mei:
        await mei.type(*script)
        if not as_json:
            assert words in mei.out and mei.out.count("Moves:") == len(script) + 1
            return
        first, *answers = mei.lines
        assert [(line["refused"], line["seat"], line["answer"]) for line in answers] == [
            (None, 1, True)
        ] * len(script)
        assert all(line["events"] and line["legal"] and "rejoin" not in line for line in answers)
        assert first["rejoin"] != room.url and answers[-1]["version"] == room.room.crowd.now.version


@pytest.mark.parametrize("as_json", [True, False], ids=["json", "plain"])
@pytest.mark.parametrize("game", GAMES)
async def test_a_watcher_follows_and_cannot_move(joined, game, as_json):
    options, script, words = SCRIPTS[game]
    async with (
        opened(f"{game} {options}") as room,
        guest(room.url, "Mei") as mei,
        joined(room.watch_url, "Lan", as_json=as_json) as watcher,
    ):
        for move in script:
            await mei.until(lambda table: table["awaited"] == [1])
            assert await mei.play(move) is None
        await eventually(lambda: watcher.printed.version >= mei.table["version"])
        await watcher.type(script[0], "", "say bravo")
        assert "bravo" in watcher.out and "Why?" not in watcher.out and "Because" not in watcher.out
        if as_json:
            assert {(line["seat"], *line["legal"]) for line in watcher.lines} == {(None,)}
            assert [line["refused"] for line in watcher.lines if line["answer"]] == [
                "watching",
                "unknown-move",
                None,
            ]
        else:
            assert words in watcher.out and "You are watching" in watcher.out and "Moves:" not in watcher.out


async def test_a_line_typed_ahead_is_stale_once_another_person_has_moved(joined):
    async with opened(TWO) as room, guest(room.url) as jun, joined(room.url, as_json=True) as mei:
        await jun.play("deal")
        await mei.type("deal")
        mei.typed.put_nowait(Typed("call", mei.printed.version))
        await jun.play("raise 5")
        await eventually(lambda: mei.printed.legal)
        await mei.type("fold")
        assert [line["refused"] for line in mei.lines if line["answer"]] == [None, "stale", None]


async def test_a_person_hears_who_comes_and_goes_and_nothing_twice(joined):
    async with opened(TWO) as room, joined(room.url) as mei:
        start = mei.out
        assert "Seat 2 is empty.\nMoves: deal\n" in start and "holds all the cards" in start
        async with guest(room.url, "Jun") as jun, guest(room.watch_url):
            await jun.ask("say", text="[b]hi\x1b[2J")
            await jun.play("deal")
        await eventually(lambda: "away" in mei.out)
        assert mei.out.removeprefix(start) == "Jun is here.\nJun: “[b]hi[2J”\nJun is ready.\nJun is away.\n"


async def test_the_table_is_described_on_your_turn_and_not_after_each_move(joined):
    async with (
        opened("zhajinhua --players human,caller,caller,human --deck As") as room,
        guest(room.url, "Jun") as jun,
        joined(room.url) as mei,
    ):
        await mei.type("deal")
        await deal(jun)
        await jun.play("call")
        await eventually(lambda: mei.printed.legal)
        assert mei.out.count("Waiting for Jun.") == 2
        assert (mei.out.count("called"), mei.out.count("Pot "), mei.out.count("Moves:")) == (3, 1, 2)


async def test_one_who_takes_over_from_a_bot_is_told_why_they_wait(joined):
    async with opened(TWO, hosted=True) as room, guest(room.host_url) as host:
        await host.ask("move-on")
        async with joined(room.url) as mei:
            assert "The seat is yours from the next" in mei.out and "Moves:" not in mei.out
            await host.play("fold")
            await eventually(lambda: "Moves: deal" in mei.out)


async def test_the_coach_is_off_until_the_host_allows_it(joined):
    async with opened(TWO, hosted=True) as room, guest(room.host_url) as host, joined(room.url) as mei:
        await mei.type("coach")
        await host.ask("switch", what="coach", on=True)
        await eventually(lambda: mei.company.coach)
        await mei.type("coach")
        assert mei.out.count("has not allowed the coach") == 1


async def test_a_reader_shares_the_question(joined):
    async with opened("tarot") as room, guest(room.watch_url) as client, joined(room.url) as reader:
        await reader.type("ask Why?", "share", "unshare")
        await client.until(lambda table: table["view"]["question"] == "Why?")
        await client.until(lambda table: not table["view"]["question"])


async def test_being_removed_ends_the_visit_with_status_1(joined, capsys):
    async with opened(TWO, hosted=True) as room, guest(room.host_url) as host, joined(room.url) as mei:
        await asyncio.gather(mei.answer_all(), host.ask("for-seat", what="remove", seat=2))
        assert mei.outcome() == 1 and "ended your visit" in capsys.readouterr().err


async def test_a_script_plays_on_into_a_new_game(joined):
    async with opened("zhajinhua --players human,caller --rule hands=1") as room, joined(room.url) as mei:
        await mei.type("deal", "new-game", "fold", "New game", "deal", "look")
        said = "is not over yet", "Type “new-game”", "Mei looked"
        assert [mei.out.count(words) for words in said] == [1, 1, 1]


async def test_a_program_gets_the_coachs_words_once_the_host_allows_it(joined):
    table = "blackjack --players human,human --deck 'Ts 5s 9h Td 6d 8h'"
    async with (
        opened(table, hosted=True) as room,
        guest(room.host_url) as host,
        joined(room.url, as_json=True) as mei,
    ):
        await mei.type("bet 10")
        await host.play("bet 10")
        await host.play("stand")
        await eventually(lambda: "double" in map(str, mei.printed.legal))
        await mei.type("coach")
        await host.ask("switch", what="coach", on=True)
        await eventually(lambda: mei.company.coach)
        await mei.type("coach")
        before, after = (line for line in mei.lines if "coach" in line)
        assert (before["answer"], before["refused"], before["coach"]) == (True, "no-coach", [])
        assert (after["answer"], after["refused"]) == (True, None)
        assert any(row.startswith("▶ Double") for row in after["coach"]), after["coach"]
