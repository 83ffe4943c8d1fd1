"""A room's record and key, cut short or edited; and codes as people pass them on."""

import aiohttp
import asyncssh
import pytest

from saves import paths, rooms
from saves.problem import Problem
from saves.rooms import Doors, RoomRecord, Taken
from tests.net.served import guest, opened, reopened
from tests.store import STORE
from tui.net.codes import same_code
from tui.net.server import CannotOpen

A, B, C, D = (letter * 16 for letter in "abcd")
RECORD = RoomRecord(A, B, C, Doors(port=4000, ssh_port=4001), (Taken(1, C), Taken(2, D, "阿明", True)))


def stored():
    rooms.store("x", RECORD)
    return paths.data() / "rooms/x.toml"


def test_a_record_cut_anywhere_is_refused():
    whole = (path := stored()).read_bytes().rstrip()
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(Problem):
            rooms.load("x")
    path.write_bytes(b"\xef\xbb\xbf" + whole.replace(b"\n", b"\r\n"))
    assert rooms.load("x") == RECORD


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("127.0.0.1", "my-laptop"),
        ('public_url = ""', 'public_url = "http://cards.example"'),
        ("locked", "lock"),
        ("waiting", "wait"),
        ("clock = 0", "clock = 0\nlocked = true"),
        ("seat = 2", "seat = 1"),
        ("seat = 2", "seat = 0"),
        (B, A),
        (D, A),
        ("阿明", "\\u001b[2J"),
    ],
)
def test_an_edit_that_would_be_misread_is_refused(old, new):
    path = stored()
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(Problem, match="bad-value"):
        rooms.load("x")


def test_a_key_cut_anywhere_is_refused():
    key = asyncssh.generate_private_key("ssh-ed25519")
    assert rooms.host_key(lambda: key.export_private_key().decode(), asyncssh.import_private_key) == key
    whole = (path := paths.data() / "rooms/host-key").read_bytes().rstrip()
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(Problem, match="bad-value"):
            rooms.host_key(str, asyncssh.import_private_key)


@pytest.mark.parametrize("name", ["host-key", "{}.toml"])
async def test_the_host_is_told_which_file_to_delete_and_that_mends_it(name):
    async with opened("duel --name x") as room, guest(room.url) as mei:
        await mei.play("play 3")
    path = paths.data() / "rooms" / name.format(STORE.find("x").id)
    path.write_bytes(path.read_bytes()[:99])
    with pytest.raises(CannotOpen, match=f"{path.name}.*Delete that file"):
        async with reopened("x"):
            pass
    path.unlink()
    async with reopened("x") as room, guest(room.watch_url) as watcher:
        assert watcher.table["version"]


def test_a_damaged_list_of_ones_own_seats_is_replaced():
    rooms.remember("here", A)
    (paths.data() / "rooms/seats.toml").write_text("codes = [[")
    rooms.remember("there", B)
    assert rooms.remembered("there") == [B]


@pytest.mark.parametrize(
    "typed", ["{}.", "{})", "{}%E3%80%82", "{}，快来", "%20{}", "{}?from=groupmessage", "{}/", " {}\n"]
)
def test_a_code_opens_whatever_a_chat_has_put_around_it(typed):
    assert same_code(typed.format(A), A) and not same_code(typed.format(A[1:]), A)


async def test_a_link_whose_hash_was_escaped_leads_to_the_page():
    async with opened("duel") as room, aiohttp.ClientSession() as session:
        answer = await session.get(room.url.replace("#", "%23"), allow_redirects=False)
        assert answer.headers["Location"] == f"/#{room.url[-16:]}"
