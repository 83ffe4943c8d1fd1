"""The list of saves, and the ways into a save that is not as it should be."""

import shutil

import pytest
from msgspec.structs import replace

from tests.saves.playing import closed_game, files
from tests.store import STORE
from tests.tui.driving import LARGE, at, card_room, paizhuo
from tests.tui.tour import add_conflict_copy, cut_newest_chapter
from tui.app import CardRoom
from tui.screens.saves import ROWS_AT_ONCE, SavesPage
from tui.widgets.tab_row import TabRow


def words(you):
    return " ".join(you.sees.split())


async def test_a_thousand_saves_fill_the_table_in_pages_and_the_cursor_is_kept(monkeypatch):
    closed_game(1)
    (real,) = STORE.entries()
    saves = [replace(real, id=f"id-{number}", name=f"Save {number}.") for number in range(1000)]
    monkeypatch.setattr(type(STORE), "entries", lambda _store, most_reads=None: saves[:most_reads])
    pages, add_rows = [], SavesPage._add_rows

    def add_and_note(page, *given):
        before = page.table.row_count
        add_rows(page, *given)
        pages.append(page.table.row_count - before)

    monkeypatch.setattr(SavesPage, "_add_rows", add_and_note)

    def picked():
        (line,) = (line for line in you.lines if "▶" in line)
        assert you.screen.current.name in line
        return you.screen.current.name

    async with at(card_room()) as you:
        await you.press("@saves")
        you.strike("enter")
        while not pages:
            await you.pilot.pause(0)
        await you.press("down")
        assert "1000 saves" in you.sees and you.screen.table.row_count == 1000
        assert picked() == "Save 1." and max(pages) <= ROWS_AT_ONCE + 1
        await you.press("end up")
        assert picked() == "Save 998."
        await you.pilot.resize_terminal(*LARGE)
        await you.settle()
        assert picked() == "Save 998."
        saves.insert(0, saves.pop(500))
        await you.press("? escape")
        assert picked() == "Save 998." and you.screen.table.row_count == 1000


@pytest.mark.parametrize("way", ["enter", "@saves enter enter"], ids=["lobby", "list"])
async def test_a_damaged_save_offers_repair_and_then_opens(way):
    paizhuo('play blackjack --json --name Friday --deck "Ts 9c 9d 8h"', "bet 10", "stand")
    entry = STORE.find("Friday")
    cut_newest_chapter(entry)
    damaged = files(entry.path)
    async with at(card_room()) as you:
        await you.press(way)
        assert "“Friday” cannot be opened" in you.sees and "r Repair" in you.sees
        await you.press("enter")
        assert "cannot be opened" in you.sees and files(entry.path) == damaged
        await you.press("enter r")
        assert "last sound move: move 1, in round 1" in words(you)
        await you.press("enter")
        assert "Stand" in you.sees and you.screen.controls.view.hands[0].cards == ("Ts", "9d")
        await you.press("s escape")
        assert "cannot be opened" not in you.sees and "1,010 chips" in you.sees
    assert damaged["000001.toml"] in files(entry.path).values()
    assert paizhuo("check").status == 0


@pytest.mark.parametrize("way", ["", "enter", "@saves enter enter"], ids=["command", "lobby", "list"])
async def test_a_conflict_copy_is_named_on_resume(way):
    closed_game(2)
    (entry,) = STORE.entries()
    add_conflict_copy(entry, "000001.sync-conflict.toml")
    app = card_room() if way else CardRoom(card_room().profile, STORE.open(entry))
    async with at(app) as you:
        await you.press(way)
        assert "may lack moves" in you.sees and "000001.sync-conflict.toml" in "".join(you.sees.split())
        await you.press("enter")
        assert "may lack moves" not in you.sees and "Place your bet" in you.sees


async def test_a_save_that_has_gone_is_named_and_leaves_the_list():
    saved = closed_game(1, name="Friday")
    async with at(card_room()) as you:
        await you.press("@saves enter")
        shutil.rmtree(saved.folder)
        await you.press("enter")
        assert "“Friday” cannot be opened" in you.sees
        await you.press("escape")
        assert "No saves yet" in you.sees


@pytest.mark.parametrize("name", ["[/]", "[@click=app.quit]x", "[b]x[/b]"])
async def test_a_name_is_never_read_as_markup(name):
    async def shown(keys):
        await you.press(keys)
        assert name in you.sees
        return [at for at, line in enumerate(you.lines) if name in line]

    async with at(card_room(), LARGE) as you:
        await you.press("@zhajinhua enter @seat-1 enter")
        await you.type(f"{name}\n")
        await you.press("@name enter")
        await you.type(name)
        assert len(await shown("enter")) == 2  # In the menu.
        await you.press("s space")
        await you.press("f")
        assert any(name in line[-42:] for line in you.lines[1:-3])  # In the log.
        assert await shown("escape @play") and 3 in await shown("@saves enter")  # In the table of saves.
        await you.click(name)
        await you.press("d")
        assert f"Delete “{name}”?" in you.sees
        for keys in ("escape y", "l", "escape escape t"):  # In the title bar, over the tabs.
            assert 0 in await shown(keys)
        await you.press("escape")
        await you.screen.mount(TabRow({"named": name}, "named"), before=you.screen.table)
        await you.settle()
        assert you.lines[2].strip() == name
        await you.pilot.click("Tab")
        assert you.app.is_running


@pytest.mark.parametrize(
    ("keys", "shown"),
    [("down d", "Delete “Monday”?"), ("end d", "Delete “Friday”?"), ("j y", "Replay  Monday")],
)
async def test_keys_in_one_burst_act_in_their_order(keys, shown):
    for name in ("Friday", "Monday", "Sunday"):
        closed_game(1, name=name)
    async with at(card_room()) as you:
        await you.press("@saves enter")
        for key in keys.split():
            you.strike(key)
        await you.settle()
        assert shown in you.sees


async def test_no_key_minds_an_empty_list():
    async with at(card_room()) as you:
        await you.press("@saves enter end home down up pagedown pageup right left enter d r y t u")
        assert "No saves yet" in you.sees
