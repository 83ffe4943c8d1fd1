"""Bad input gets a clear refusal, and the table plays on."""

import asyncio
import json
import random
import socket
from contextlib import AsyncExitStack, suppress

import aiohttp
import pytest

from rules.refusal import Refusal
from tests.net.served import PATIENCE, Guest, deal, eventually, guest, opened, turned_away
from tui.games.catalogue import GAMES
from tui.live.company import Request
from tui.net import codes, json_door, sockets, web_server, wire
from tui.net.client import Link

TWO = "zhajinhua --players human,human --deck As"
SOUND = [
    {"type": "hello", "code": "a" * 16, "name": "Mei", "remembered": ["b"], "since": 1, "frames": True},
    *(
        {"type": "play", "move": move, "version": 1}
        for move in ("raise 2", "compare 1", "bet 1,000", "lay x")
    ),
    {"type": "say", "text": "hello"},
    {"type": "rename", "name": "Mei"},
    {"type": "switch", "what": "locked", "on": True},
    {"type": "for-seat", "what": "bot", "seat": 2},
    {"type": "move-on"},
]
ODD = [
    None,
    True,
    -1,
    2**70,
    1e308,
    "",
    "{0}{x}%s",
    "\ud800",
    "\0\x1b",
    "raise " + "9" * 5000,
    "raise ²",
    [],
    {},
]


def mangled(dice):
    """A sound message with a field or a few bytes changed, or else bytes at random."""
    message = dict(dice.choice(SOUND))
    match dice.randrange(4):
        case 0:
            return dice.randbytes(dice.randrange(40))
        case 1 | 2:
            return json.dumps(message | {dice.choice([*message, "extra"]): dice.choice(ODD)}).encode()
    data = bytearray(json.dumps(message).encode())
    for _ in range(dice.randint(1, 3)):
        at = dice.randrange(len(data))
        data[at : at + dice.randrange(3)] = dice.choice(
            [dice.randbytes(1), b"", b"[" * 2000, b"\\u", b"1e999"]
        )
    return bytes(data)


async def answer_to(one, data):
    await one.socket.send_bytes(data)
    return await one.answer()


def test_the_reader_gives_a_message_or_a_refusal_whatever_it_is_fed():
    dice, kinds = random.Random(1), set()
    for _ in range(20_000):
        data = mangled(dice)
        for read in (wire.read_hello, wire.read_request):
            found = read(data)
            assert isinstance(found, wire.Message | Request | Refusal)
            assert wire.encode(wire.Answer.of(found) if isinstance(found, Refusal) else found)
            kinds.add(type(found).__name__)
    assert kinds >= {"Refusal", "Hello", "Play", "Say", "Rename", "Switch", "ForSeat"}


@pytest.mark.parametrize("game", GAMES)
async def test_a_live_socket_answers_whatever_it_is_fed_in_words_that_exist(game, monkeypatch):
    monkeypatch.setattr(codes.Budget, "spend", lambda *_: True)
    dice, refusals = random.Random(game), set()
    async with opened(game, hosted=True) as room, guest(room.host_url) as host:
        for _ in range(400):
            if (answer := await answer_to(host, mangled(dice)))["refused"]:
                assert GAMES.plugin(game).refused(Refusal(answer["refused"], tuple(answer["values"])))
                refusals.add(answer["refused"])
        await host.until(lambda table: table["legal"])
        assert await host.play(host.table["legal"][0].partition("..")[0]) is None
    assert refusals >= {"bad-message", "unknown-move"}


async def test_no_code_and_wrong_codes_get_nothing_and_hold_up_no_right_one(monkeypatch):
    async with opened(TWO) as room, aiohttp.ClientSession() as session:
        link = Link.of(room.url)
        for code in ("", "x", link.code[:-1], link.code + "a", "密码", link.code[::-1]):
            assert await turned_away(room.url, code=code) == "wrong-code"
        async with session.ws_connect(link.socket_url) as line:
            assert await Guest(line).ask("play", move="deal", version=0) == "bad-message"
            assert (await asyncio.wait_for(line.receive(), PATIENCE)).type == aiohttp.WSMsgType.CLOSE
        many = await asyncio.gather(*(turned_away(room.url, code="x") for _ in range(40)))
        assert set(many) == {"wrong-code", "too-many-codes"}
        async with guest(room.url) as mei:
            assert mei.table["seat"] == 1
        monkeypatch.setattr(sockets, "HELLO_SECONDS", 0.01)
        async with session.ws_connect(link.socket_url) as line:
            assert (await Guest(line).read())["refused"] == "no-code"


async def test_a_crowd_that_presents_no_code_shuts_no_guest_out(monkeypatch):
    monkeypatch.setattr(codes, "MOST_UNKNOWN", 3)
    monkeypatch.setattr(sockets, "HELLO_SECONDS", PATIENCE)
    async with opened(TWO) as room, aiohttp.ClientSession() as session, AsyncExitStack() as stack:
        url = Link.of(room.url).socket_url
        crowd = [await stack.enter_async_context(session.ws_connect(url)) for _ in range(4)]
        assert (await asyncio.wait_for(crowd[0].receive(), PATIENCE)).type != aiohttp.WSMsgType.TEXT
        async with guest(room.url) as mei:
            assert mei.table["seat"] == 1


async def test_connections_that_ask_for_nothing_give_way_and_those_of_guests_do_not(monkeypatch, caplog):
    monkeypatch.setattr(web_server, "MOST_IDLE", 2)
    async with opened(TWO) as room, guest(room.url) as mei:
        port = room.room.guests.record.doors.port
        idle = []
        for _ in range(4):
            idle.append(await asyncio.open_connection("127.0.0.1", port))
            await mei.ask("rename", name="Mei")
        with suppress(ConnectionResetError):
            assert await asyncio.wait_for(idle[0][0].read(), PATIENCE) == b""
        idle[-1][1].write(b"GET / HTTP/1.1\r\nno header\r\n\r\n")
        assert b" 400 " in await idle[-1][0].readline() and not caplog.records
        for _reader, writer in idle:
            writer.close()
        async with guest(room.url) as jun:
            await deal(mei, jun)


@pytest.mark.parametrize(
    ("headers", "admitted"),
    [
        ({"Origin": "http://127.0.0.1:{port}"}, True),
        ({"Origin": "https://cards.example", "Host": "cards.example"}, True),
        ({"Origin": "https://cards.example"}, True),
        ({"Origin": "http://evil.example"}, False),
        ({"Origin": "http://127.0.0.1:1"}, False),
        ({"Origin": "https://cards.example.evil.example"}, False),
        ({"Origin": "null"}, False),
        ({"Host": "evil.example:{port}", "Origin": "http://evil.example:{port}"}, False),
        ({"Host": "["}, False),
    ],
)
async def test_only_the_rooms_own_origins_and_hosts_are_answered(headers, admitted):
    """These are only headers: each request goes to the room, on loopback."""
    async with opened(TWO, public_url="https://cards.example") as room, aiohttp.ClientSession() as session:
        port = room.room.guests.record.doors.port
        headers = {key: value.format(port=port) for key, value in headers.items()}
        try:
            await (await session.ws_connect(Link.of(room.host_url).socket_url, headers=headers)).close()
        except aiohttp.WSServerHandshakeError as error:
            assert (admitted, error.status) == (False, 403)
        else:
            assert admitted and room.url.startswith("https://cards.example/#")


async def test_names_and_chat_stay_text():
    typed, kept = "[b]<i>{0}\x1b[2J\x9b\x07\u202e\nhi", "[b]<i>{0}[2J hi"
    async with opened(TWO) as room, guest(room.url, typed) as mei:
        await mei.ask("say", text=typed)
        assert mei.table["players"][0]["name"] == mei.company["chat"][0]["text"] == kept
        assert (
            await mei.ask("rename", name="x" * 41) == await turned_away(room.url, "x" * 41) == "name-too-long"
        )


async def test_huge_and_too_frequent_messages_are_refused_while_the_table_plays_on():
    async with opened(TWO) as room, guest(room.url) as mei, guest(room.url) as jun:
        await deal(mei, jun)
        async with guest(room.watch_url) as pest:
            assert await pest.ask("say", text="x" * 9000) == "too-long"
            assert "too-fast" in [await pest.ask("say", text="spam") for _ in range(20)]
            await pest.socket.send_bytes(b"x" * 70_000)
            assert (
                await asyncio.wait_for(pest.socket.receive(), PATIENCE)
            ).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
        async with guest(room.watch_url) as pest:
            for _ in range(2000):
                await pest.socket.send_bytes(b"{")
            assert await mei.play("call") is None
            async with asyncio.timeout(PATIENCE):
                answers = {message.json().get("refused") async for message in pest.socket}
            assert answers >= {"bad-message", "too-fast"}
        assert await jun.play("fold") is None


async def test_saying_ready_again_and_again_is_a_flood_too():
    async with opened(TWO) as room, guest(room.url) as mei, guest(room.url) as jun:
        answers = [await mei.ask("play", move="deal", version=0) for _ in range(150)]
        assert "too-fast" in answers
        await jun.ask("say", text="hush")
        assert len(jun.heard) < 6


async def test_a_guest_who_stops_reading_is_dropped_and_holds_nobody_up(monkeypatch):
    monkeypatch.setattr(json_door, "MOST_BEHIND", 10)

    # A connection takes over its listener's small buffer, and so is soon full.
    def listen(address, port):
        listener = socket.create_server((address, port))
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        return listener

    monkeypatch.setattr("tui.net.server.listen", listen)
    async with opened("tarot") as room, guest(room.url) as reader, guest(room.watch_url, frames=True) as deaf:
        await reader.play("shuffle")
        (transport := deaf.socket._conn.transport).pause_reading()
        for _ in range(3000):
            assert await reader.play("swirl") is None
            if not room.room.crowd.watchers:
                break
        await eventually(lambda: not room.room.crowd.watchers)
        transport.abort()


@pytest.mark.parametrize(
    ("pasted", "url"),
    [
        (" http://10.0.0.5:4000/#abc234\n", "ws://10.0.0.5:4000/table"),
        ("HTTP://10.0.0.5:4000#ABC234", "ws://10.0.0.5:4000/table"),
        ("10.0.0.5:4000/#abc234", "ws://10.0.0.5:4000/table"),
        ("来玩吧http://10.0.0.5:4000/#abc234。快", "ws://10.0.0.5:4000/table"),
        ("ｈｔｔｐ：／／10.0.0.5：4000／＃abc234", "ws://10.0.0.5:4000/table"),
        ("Table#1: [join](http://10.0.0.5:4000/#abc234)", "ws://10.0.0.5:4000/table"),
        ("'http://[::1]:4000/%23abc234'", "ws://[::1]:4000/table"),
        ("https://my-pc.example/?from=chat&x=1#abc234!", "wss://my-pc.example/table"),
    ],
)
def test_links_as_people_paste_them(pasted, url):
    assert Link.of(pasted) == (url, "abc234")


def test_what_is_no_link():
    assert {Link.of(text).code for text in ("", "abc234", "ssh -p 22 abc@host", "ftp://a/#b")} == {"bad-link"}
    assert {Link.of(text).code for text in ("http://10.0.0.5:4000", "http://10.0.0.5:4000/#")} == {"no-code"}
