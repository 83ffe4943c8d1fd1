"""A person's own words come back as typed, however they leave."""

import asyncio
import errno
import os
import re
import select
import signal
import subprocess
import sys
import time
from contextlib import closing

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from textual.events import Key, Paste
from textual.keys import _character_to_key

from rules.moves import parse_move
from rules.practice import Turn, try_again
from rules.tarot import decide
from rules.tarot import moves as m
from rules.tarot.free_text import LONGEST_NOTE, LONGEST_QUESTION
from rules.tarot.game import GAME
from rules.tarot.house_rules import Rules
from saves import paths, settings
from saves.chapter import FULL_EVENTS
from saves.saved_game import SavedGame
from tests.store import STORE
from tests.tui.driving import LARGE, SMALL, at, card_room, paizhuo
from tests.tui.games.tarot.readings import AWKWARD, keep, on_disk
from tui.games.tarot import writing
from tui.games.tarot.markdown import quoted


def quotations(markdown):
    """The text of each block quote as a real parser reads it. Any markup inside one fails."""
    tokens, found = MarkdownIt().enable(["table", "strikethrough"]).parse(markdown), []
    for at_, token in enumerate(tokens):
        if token.type == "blockquote_open":
            kinds = [inner.type for inner in tokens[at_ + 1 : at_ + 5]]
            assert kinds == ["paragraph_open", "inline", "paragraph_close", "blockquote_close"]
            parts = tokens[at_ + 2].children
            assert {part.type for part in parts} <= {"text", "hardbreak"}
            found.append("".join("\n" if part.type == "hardbreak" else part.content for part in parts))
    return found


@given(st.text("\n\t 　#*_-+=~`[]()<>!&;\\|:.1a好😀", min_size=1))
@example("\nsetext\n===\n\n")
@example("[a]: b")
def test_any_text_is_only_text_in_markdown(text):
    assert quotations("\n".join(quoted(text))) == [text]


def test_the_export_has_the_cards_and_the_words_as_typed():
    id = keep(AWKWARD, AWKWARD[::-1], "fool ten-of-cups! moon", date="2026-03-01")
    out = paizhuo(["export", id]).out
    assert quotations(out) == [AWKWARD, AWKWARD[::-1]]
    assert "2026-03-0" in out
    assert "### 2. Present: Ten of Cups\n\n*Where do things stand today?*\n\n**Reversed** · Cups 10" in out


def test_an_export_in_mid_reading_shows_only_the_cards_that_are_face_up():
    moves = ["shuffle", "swirl", "gather", "cut", "stack", "turn", "draw", "draw", "reveal"]
    paizhuo("play tarot --name half --plain", *moves)
    out = paizhuo("export half").out
    assert out.count("### ") == 1
    assert "not finished" in out


async def paste(you, text):
    you.app.post_message(Paste(text))
    await you.settle()


async def test_a_pasted_question_and_a_typed_note_come_back_and_stay_text():
    async with at(card_room("tarot")) as you:
        await you.press("q")
        await paste(you, AWKWARD.replace("\n", "\r\n"))
        await you.press("enter a n")
        await you.type(AWKWARD + "x")
        await you.press("backspace")
        await you.press("escape g")
        assert "[/] [@click=app.quit]x" in you.sees
    assert (on_disk()["question"], on_disk()["note"]) == (AWKWARD, AWKWARD)


@pytest.mark.parametrize(("text", "why"), [("x" * LONGEST_QUESTION, "limit is 2,000"), ("\x1b[2J", "U+001B")])
async def test_a_paste_that_cannot_be_kept_is_turned_away_and_the_rest_is_safe(text, why):
    async with at(card_room("tarot")) as you:
        await you.press("q w h y")
        await paste(you, text)
        assert why in you.sees
        await you.press("escape")
    assert on_disk()["question"] == "why"


@pytest.mark.parametrize("leave", ["escape", "ctrl+q", "ctrl+c"])
async def test_a_note_is_kept_on_leaving_at_once(leave):
    async with at(card_room("tarot")) as you:
        await you.press("a n")
        for key in (*"later", leave):
            you.strike(key)
        async with asyncio.timeout(30):
            while you.app.is_running and any(
                isinstance(page, writing.Writing) for page in you.app.screen_stack
            ):
                await asyncio.sleep(0.002)
    assert on_disk()["note"] == "later"


async def test_a_note_is_on_disk_after_a_pause_with_no_leaving_at_all(monkeypatch):
    monkeypatch.setattr(writing, "PAUSE", 0.01)
    async with at(card_room("tarot")) as you:
        await you.press("a n o k")
        async with asyncio.timeout(30):
            while on_disk()["note"] != "ok":
                await asyncio.sleep(0.01)
        assert isinstance(you.screen, writing.Writing)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_note_is_kept_on_sigterm():
    settings.store("animation", "none")
    ours, theirs = os.openpty()
    # With no pause to save it, only the signal can.
    program = "from tui.games.tarot import writing as w; w.PAUSE = w.LONGEST_UNSAVED = 99"
    command = [sys.executable, "-c", f"{program}; from tui.cli.main import main; main(['play', 'tarot'])"]
    size = {"COLUMNS": "80", "LINES": "24"}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=os.environ | size) as app:
        try:
            for awaited, typed in ((b"Shuffle", b"n"), (b"0 of 10,000", b"mine"), (b"4 of 10,000", b"")):
                shown = b""
                while awaited not in shown:
                    assert select.select([ours], [], [], 30)[0]
                    shown += os.read(ours, 65536)
                os.write(ours, typed)
            app.send_signal(signal.SIGTERM)
            deadline = time.monotonic() + 30
            while app.poll() is None and time.monotonic() < deadline:
                if select.select([ours], [], [], 0.05)[0]:
                    os.read(ours, 65536)
        finally:
            app.kill()
            os.close(ours)
            os.close(theirs)
    assert on_disk()["note"] == "mine"


async def test_a_full_disk_keeps_the_note_open_until_it_can_be_saved(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "full")

    async with at(card_room("tarot")) as you:
        await you.press("a n")
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            await you.press("o k escape")
            assert "the disk is full" in you.sees
        await you.press("escape ! escape")
        assert you.screen.controls.view.note == "ok!"


async def test_a_note_that_cannot_be_saved_on_quitting_is_left_on_the_terminal(monkeypatch, capsys):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "full")

    async with at(app := card_room("tarot")) as you:
        await you.press("a n")
        monkeypatch.setattr(os, "fsync", full)
        await you.press("[ o k ]")
    told = capsys.readouterr()
    assert "the disk is full" in told.out + told.err and "[ok]" in told.out + told.err
    assert app.return_code == 1


@pytest.fixture
def slow_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: time.sleep(0.05))


def burst(you, *keys):
    """All at once, as after a stall on a network. Unlike `strike`, these may be taken for a held key."""
    for key in keys:
        you.app.post_message(Key(_character_to_key(key), key) if len(key) == 1 else Key(key, None))


async def test_words_typed_close_behind_the_key_that_opens_the_sheet_are_kept(slow_disk):
    words = "Why？好好好　　　" + "Zzz." * 3
    async with at(card_room("tarot")) as you:
        burst(you, "s", "a", "n", *words, "escape")
        await you.settle()
        assert (on_disk()["note"], on_disk()["finished"]) == (words, True)
        await you.press("escape @tarot-corner enter")
        burst(you, "n", *words, "escape")
        await you.settle()
    assert on_disk()["note"] == words * 2


async def test_corrections_keep_their_place_among_the_letters_while_the_text_is_saved(slow_disk, monkeypatch):
    monkeypatch.setattr(writing, "LONGEST_UNSAVED", 0)
    async with at(card_room("tarot")) as you:
        await you.press("n")
        burst(you, *"tex", "backspace", *"a", "home", *"my", "end", "!", "escape")
        await you.settle()
    assert on_disk()["note"] == "mytea!"


async def test_a_key_close_behind_enter_is_no_part_of_the_question(slow_disk):
    async with at(card_room("tarot")) as you:
        await you.press("q")
        burst(you, *"Why", "enter", "s", "backspace", "backspace")
        await you.settle()
    assert on_disk()["question"] == "Why"


async def test_quitting_in_the_middle_of_a_save_keeps_the_words_typed_since(slow_disk, monkeypatch):
    monkeypatch.setattr(writing, "LONGEST_UNSAVED", 0)
    async with at(card_room("tarot")) as you:
        await you.press("a n")
        burst(you, *"first")
        await you.pilot.pause(0.01)
        burst(you, *"second", "ctrl+q")
        async with asyncio.timeout(30):
            while you.app.is_running and not you.app._exit:
                await asyncio.sleep(0.002)
    assert on_disk()["note"] == "firstsecond"


@pytest.mark.parametrize(
    "moves",
    [
        [m.Shuffle(), *[m.Swirl()] * (FULL_EVENTS + 10)],
        [
            m.Ask("😀" * LONGEST_QUESTION),
            m.Auto(),
            *(m.Note(f"{n} {AWKWARD}") for n in range(FULL_EVENTS + 10)),
        ],
        [m.Ask("😀" * LONGEST_QUESTION), *(m.Note(char * LONGEST_NOTE) for char in '😀\\"😁\n😂')],
    ],
    ids=["a chapter of swirls", "a chapter of edits", "the longest texts"],
)
def test_a_long_sitting_still_saves_and_resumes(moves, monkeypatch):
    with closing(SavedGame.new(GAME, GAME.start(Rules(), GAME.players, "moon", ()), "long")) as saved:
        assert all(isinstance(saved.play(1, move), tuple) for move in moves)
    with closing(STORE.open(STORE.find("long"))) as resumed:
        assert resumed.state == saved.state
        assert resumed.next_move == len(moves) + 1


@pytest.mark.parametrize("keys", ["escape n", "a escape n", "a escape ?"])
async def test_no_sheet_opens_on_a_table_that_has_been_left(slow_disk, keys):
    async with at(card_room("tarot")) as you:
        burst(you, *keys.split())
        await you.settle()
        assert len(you.app.screen_stack) == 1


async def test_a_key_that_waits_for_a_step_gives_up_when_the_table_has_closed():
    async with at(card_room("tarot")) as you:
        table = you.screen
        table.sitting.sending = asyncio.create_task(asyncio.sleep(0.2))
        burst(you, "n")
        await asyncio.sleep(0.05)
        you.app.pop_screen()
        await you.press("?")
        assert table not in you.app.screen_stack and "Keys" in you.sees


async def test_words_typed_ahead_are_safe_behind_ones_own_keys(slow_disk):
    paths.settings().parent.mkdir(parents=True, exist_ok=True)
    paths.settings().write_text('[keys]\nnote = "j"\nask = "f2"\nclient = "n"\nmore = ";"\ndate = "t"\n')
    async with at(card_room("tarot")) as you:
        burst(you, "a", "j", *"a note", "escape", "f2", *"quo", "enter", "n", *"Sam", "enter")
        burst(you, ";", "t", *"2026/3/4", "enter")
        await you.settle()
        await you.press("escape @tarot-corner enter")
        burst(you, "j", *" added", "escape", "/", *"sam", "enter")
        await you.settle()
        assert you.screen.sought == "sam"
    kept = [on_disk()[fact] for fact in ("note", "question", "client", "date")]
    assert kept == ["a note added", "quo", "Sam", "2026-03-04"]


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_every_card_stays_in_sight_while_notes_are_written(size):
    keep(cards="fool tower! star")
    async with at(card_room(), size) as you:
        await you.press("@tarot-corner enter enter n")
        await you.type("so")
        assert all(word in you.sees for word in ("Your notes", "2 of 10,000", "Fool", "Tower", "Star"))
        await you.press("escape")
        assert you.screen.felt.size.width == size[0]


async def test_a_save_grows_with_its_note():
    """A pause after every 500 characters, up to the limit."""
    letter = "字"
    async with at(card_room("tarot")) as you:
        await you.press("a n")
        for length in range(500, LONGEST_NOTE + 1, 500):
            assert await you.screen._keep(letter * length) is None
        files = list(paths.saves().glob("*/*.toml"))
        assert on_disk()["note"] == letter * LONGEST_NOTE
    assert len(files) <= 4
    assert sum(file.stat().st_size for file in files) < 15_000 + 4 * len(letter.encode()) * LONGEST_NOTE


def test_a_long_note_that_was_stored_whole_can_still_be_edited_by_hand_and_tried_again(monkeypatch):
    with monkeypatch.context() as format_1:
        format_1.setattr(decide, "SHORT_NOTE", LONGEST_NOTE)
        paizhuo("play tarot --json --name old", "note " + "a" * 600, "add more", "auto")
    (file,) = paths.saves().glob("*/*.toml")
    file.write_text(re.sub("checksum.*", "", file.read_text()))
    with closing(STORE.open(STORE.find("old"))) as saved:
        assert saved.state.note == "a" * 600 + "\nmore"
    turns = [Turn(1, parse_move(each.move, GAME.moves), each.events) for each in saved.chapter.records]
    assert try_again(GAME, GAME.restore(saved.chapter.opening), turns, 2, 1, "new")
