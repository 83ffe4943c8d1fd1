"""The room's side of the page, with a bare websocket in the browser's place."""

import asyncio
import json
from contextlib import asynccontextmanager
from itertools import product

import aiohttp
import pytest

from tests.net.served import PATIENCE, eventually, guest, opened
from tui.games.catalogue import GAMES
from tui.net import page_stage
from tui.net.page_stage import Stage
from tui.net.page_wire import Press, Window
from tui.net.sockets import GuestSocket


class Page:
    """`parts` has the latest of each part, and `heard` each message."""

    def __init__(self, socket):
        self.socket, self.parts, self.heard = socket, {}, []

    async def until(self, name, text=""):
        """Reads on until a part comes that has this text in it."""
        async with asyncio.timeout(PATIENCE):  # The socket's own timeout starts again at each ping.
            while True:
                self.heard.append(message := await self.socket.receive_json())
                self.parts |= message
                if name in message and text in json.dumps(message[name], ensure_ascii=False):
                    return message

    async def press(self, key):
        await self.socket.send_json({"type": "press", "key": key, "news": self.parts["news"]})


@asynccontextmanager
async def page(url, **window):
    base, code = url.split("#")
    async with aiohttp.ClientSession() as session, session.ws_connect(f"{base}page/socket") as socket:
        await socket.send_json({"type": "hello", "code": code, "window": {"still": True} | window})
        await (one := Page(socket)).until("labels")
        yield one


@pytest.fixture
def stages(monkeypatch):
    """Each stage that is made."""
    made, make = [], Stage.__init__
    monkeypatch.setattr(Stage, "__init__", lambda self, *given: made.append(self) or make(self, *given))
    return made


async def test_a_wrong_code_gets_words_and_nothing_of_the_table():
    async with opened("duel") as room, page(room.url + "x", languages=["fr", "zh-HK"]) as one:
        assert one.parts.keys() == {"labels", "farewell"}
        assert (one.parts["farewell"]["why"], one.parts["labels"]["language"]) == ("wrong-code", "zh-Hant")


async def test_only_the_pages_own_files_are_served():
    async with opened("duel") as room, aiohttp.ClientSession(room.url.partition("/#")[0]) as session:
        index = await session.get("/", headers={"Accept-Language": "de, zh-CN;q=0.8"})
        assert '<html lang="zh-Hans">' in await index.text()
        assert (await session.get("/page/main.js")).content_type == "text/javascript"
        for path in "/page/index.html", "/page/..%2Fpage_door.py", "/page/":
            assert (await session.get(path)).status == 404


async def test_bad_messages_are_refused_and_the_table_plays_on():
    bad = ["{", "[]", '{"type": "press"}', '{"type": "tap", "x": -1, "y": 0, "news": 0}', '{"type": "renew"}']
    async with opened("blackjack --seed 1") as room, page(room.url) as one:
        for message in bad:
            await one.socket.send_str(message)
            await one.until("notice", "could not read that message")
        await one.socket.send_str("x" * 9000)
        await one.until("notice", "at most 8192 bytes")
        await one.socket.send_json({"type": "tap", "x": 9999, "y": 9999, "news": 0})
        await one.socket.send_json({"type": "write", "key": "q", "text": "nothing asks for this"})
        await one.socket.send_json({"type": "window", "columns": 9999, "rows": 0, "still": True})
        await one.until("cloth", '"columns": 168, "rows": 19')
        await one.press("enter")
        await one.until("log", "You bet 10")


async def test_only_changed_rows_are_sent_and_a_table_at_rest_is_idle(stages, monkeypatch):
    monkeypatch.setattr(page_stage, "FRAMES_A_SECOND", 100)
    async with opened("blackjack --seed 4") as room, page(room.url, still=False) as one:
        await one.press("enter")
        await one.until("actions", "Hit")
        first, *later = (len(message.get("felt", ())) for message in one.heard)
        assert first == 30 > max(later) > 0
        assert stages[0]._timer.when() < asyncio.get_running_loop().time()


async def test_watchers_share_a_stage_until_one_touches_it(stages):
    async with opened("tarot --seed 1") as room, guest(room.url) as reader:
        await reader.play("auto")
        async with page(room.watch_url) as one, page(room.watch_url, languages=["en-GB"]) as other:
            assert len(stages) == 1
            await one.press("left")
            await one.until("passage", "2/3")
            await reader.ask("say", text="Hello!")
            await other.until("chat", "Hello!")
            assert "3/3" in json.dumps(other.parts["passage"])
        await reader.until(lambda table: not table["company"]["watchers"])
        assert (len(stages), room.room.crowd.screens) == (2, [])


async def test_a_watcher_cannot_move():
    async with opened("blackjack --seed 4") as room, guest(room.url), page(room.watch_url) as one:
        for key in "enter", "space", "b":
            await one.press(key)
        await one.socket.send_json({"type": "say", "text": "done"})
        await one.until("chat", "done")
        assert room.room.crowd.now.version == 0


async def test_a_guest_who_does_not_read_gets_only_the_latest(stages, monkeypatch):
    reading, send = asyncio.Event(), GuestSocket.send

    async def held(self, data):
        if b'"type":' not in data:  # The JSON door's guest reads on.
            await reading.wait()
        await send(self, data)

    monkeypatch.setattr(GuestSocket, "send", held)
    reading.set()
    async with opened("tarot --seed 1") as room, guest(room.url) as reader, page(room.watch_url) as one:
        reading.clear()
        for move in "shuffle", "swirl clockwise", *["swirl"] * 10, "auto":
            assert await reader.play(move) is None
        await eventually(lambda: b"Future" in bytes(stages[0].showing.parts["description"]))
        reading.set()
        await one.until("description", "Future")
        assert len(one.heard) <= 3  # The first, the one that was held up, and the latest.


async def test_the_coach_speaks_only_when_allowed_and_in_the_guests_language():
    async with (
        opened("zhajinhua --players human,human --seed 1", hosted=True) as room,
        guest(room.host_url) as host,
        page(room.url, languages=["zh-TW"]) as one,
    ):
        await one.press("space")
        await host.play("deal")
        await one.until("turn", "true")
        assert not any("g" in action["keys"] for action in one.parts["actions"])
        await host.ask("switch", what="coach", on=True)
        await one.until("actions", '["g"]')
        await one.press("g")
        await one.until("coach", "牌")


@pytest.mark.parametrize(
    ("table", "keys"),
    [
        ("zhajinhua --players human,bold,bold,bold,bold,bold", "space l f"),
        ("zhajinhua --players human,bold,bold", "space c v enter"),
        ("blackjack", "enter s"),
        ("duel --players human,perfect", "3 r"),
        ("tarot --rule spread=celtic", "g g s w h c k v d a g"),
    ],
)
async def test_every_game_paints_in_any_window(table, keys):
    async with opened(f"{table} --seed 5") as room:
        stage = Stage(GAMES, await room.room.admit(room.url.partition("#")[2]), Window(still=True))
        for key in keys.split():
            await eventually(
                lambda: not (room.room.crowd.now.bot or stage._sitting.waiting or stage._sitting.sending)
            )
            await stage.act(Press(key, stage._sitting.news_count))
            for columns, rows in product((0, 52, 75), (0, 25, 35)):
                stage.fit(window := Window((), columns, rows, True).granted())
                runs = [json.loads(bytes(row)) for row in stage.showing.felt]
                assert [sum(len(run[0]) for run in row) for row in runs] == [window.columns] * window.rows
        assert room.room.crowd.now.version
        await stage.close()


async def test_after_a_reload_only_chat_since_the_last_move_is_in_the_log():
    async with opened("blackjack --seed 4") as room, guest(room.url) as mei:
        await mei.ask("say", text="alpha")
        await mei.play("bet 10")
        await mei.ask("say", text="bravo")
        async with page(room.watch_url) as one:
            log, chat = (json.dumps(one.parts[name]) for name in ("log", "chat"))
            assert "alpha" not in log and "bravo" in log and "alpha" in chat and "notice" not in one.parts


async def test_a_bots_hand_of_blackjack_is_not_called_that_of_the_guest_who_waits_for_its_seat():
    table = "blackjack --players human,human --deck 'Ts 9s 9h Td 9d 8h'"
    async with opened(table, hosted=True) as room, guest(room.host_url) as host:
        await host.play("bet 10")
        await host.ask("move-on")
        await host.until(lambda table: "stand" in table["legal"])
        async with page(room.url) as one:
            log = json.dumps(one.parts["log"])
            assert "Steady has 9" in log and "You " not in log and one.parts["headline"]["score"] == "Round 1"
