from datetime import timedelta

import pytest

from saves import clock, paths
from tests.store import STORE
from tests.tui.driving import at, card_room, paizhuo
from tests.tui.games.tarot.readings import keep, on_disk
from tui.games.tarot import card_names, daily, journal_index
from tui.games.tarot.journal import FIRST_PAGE

pytestmark = pytest.mark.usefixtures("still_clock")


@pytest.fixture
def three_readings():
    keep("Should I move?", "The rent is high.", "two-of-wands ace-of-cups tower!", "2026-01-05")
    keep("要不要换工作？", "", "two-of-cups star fool", "2026-02-10")
    keep("", "Where do I start? [/]", "sun moon world", "2026-03-01")


async def open_journal(you):
    await you.click("Tarot journal")


@pytest.mark.parametrize(
    ("sought", "months"),
    [
        ("", [3, 2, 1]),
        ("RENT move", [1]),
        ("工作", [2]),
        ("[/]", [3]),
        ("Two of Cups", [2]),
        ("２ of cups", [2]),
        ("聖杯二", [2]),
        ("star", [2]),
        ("cups", [2, 1]),
        ("tower reversed", [1]),
        ("高塔 逆位", [1]),
        ("tower upright", []),
        ("two of wands reversed", []),
        ("2026-02", [2]),
        ("death", []),
    ],
)
def test_search_by_text_or_card(three_readings, sought, months):
    found = journal_index.search(journal_index.readings(STORE.entries()), sought)
    assert [journal_index.begun(entry).month for entry in found] == months


async def test_a_reading_moves_from_the_games_to_the_journal_when_it_is_finished():
    async with at(card_room("tarot --name Tuesday")) as you:
        await you.press("s escape")
        assert "Continue" in you.sees
        await you.press("enter a escape")
        assert "Continue" not in you.sees
        await open_journal(you)
        assert "1 reading" in you.sees
        await you.press("enter")
        assert you.screen.controls.view.finished


async def test_a_note_added_later_is_found_and_leaves_the_date_alone(three_readings):
    async with at(card_room()) as you:
        await open_journal(you)
        await you.press("end n")
        await you.type(" Moved!")
        await you.press("escape")
        assert "The rent is high. Moved!" in you.sees
        await you.press("/")
        await you.type("moved!\n")
        assert "1 reading" in you.sees
        assert "2026-01-05 Should I move?" in you.sees
        assert "The rent is high. Moved!" in you.sees
        await you.press("enter")
        assert "Your note: The rent is high. Moved!" in you.sees


async def test_the_journal_has_help_and_room_for_its_keys(three_readings):
    async with at(card_room()) as you:
        await open_journal(you)
        await you.press("/")
        await you.type("star\n")
        assert you.lines[-1].rstrip().endswith("? Help  esc Show all")
        await you.press("?")
        assert "Tower reversed" in you.sees


async def test_the_whole_journal_follows_its_first_page():
    for day in range(1, FIRST_PAGE + 4):
        keep(f"Day {day}.", cards="fool", date=f"2026-01-{day:02}", spread="single")
    async with at(card_room()) as you:
        await open_journal(you)
        listed = you.screen.list
        assert listed.show_vertical_scrollbar and not listed.is_vertical_scroll_end
        await you.press("end")
        assert "▶2026-01-01 Day 1." in you.sees
        assert listed.is_vertical_scroll_end


def test_the_first_page_is_found_behind_other_games_and_unfinished_readings(three_readings):
    for game in ("blackjack", "tarot"):
        for _ in range(2):
            paizhuo(f"play {game} --json", "bet 1", "shuffle")
    assert len(STORE.entries()) == 7
    assert [journal_index.begun(entry).month for entry in journal_index.latest(STORE, 2)] == [3, 2]


async def test_deleting_asks_first_and_can_be_undone(three_readings):
    async with at(card_room()) as you:
        await open_journal(you)
        await you.press("down d enter")
        assert len(STORE.entries()) == 3
        await you.press("d y")
        assert len(STORE.entries()) == 2
        (said,) = (line.strip() for line in you.lines if "换工作" in line)
        assert said == "Deleted “2026-02-10 要不要换工作？”. Press u to undo."
        await you.press("u")
        assert len(STORE.entries()) == 3
        assert "▶2026-02-10 要不要换工作？" in you.sees


async def test_an_export_is_what_the_command_prints_and_overwrites_nothing(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    id = keep("Why?", "Because.", date="2026-03-01")
    (tmp_path / "mine.md").write_text("mine")
    async with at(card_room()) as you:
        await open_journal(you)
        await you.press("x enter enter x enter x")
        await you.type("~/mine.md\n")
        assert "That name is taken" in you.sees
        await you.type("/x\n")
        assert "Not saved" in you.sees
    printed = paizhuo(["export", id]).out
    assert {path.name: path.read_text("utf-8") for path in tmp_path.glob("*.md")} == {
        "tarot-2026-03-01.md": printed,
        "tarot-2026-03-01-2.md": printed,
        "mine.md": "mine",
    }


async def test_an_export_goes_into_a_folder_or_under_a_name_in_quotes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    keep(date="2026-03-01")
    (tmp_path / "to send").mkdir()
    async with at(card_room()) as you:
        await open_journal(you)
        await you.type("x'to send'\n")
        await you.type('x"to send/a.html"\n')
    assert {path.name for path in (tmp_path / "to send").iterdir()} == {"tarot-2026-03-01.md", "a.html"}
    assert (tmp_path / "to send/a.html").read_text("utf-8").startswith("<!DOCTYPE")


async def test_a_real_reading_is_entered_from_the_journal(monkeypatch):
    monkeypatch.setattr("tui.games.tarot.browser.ECHO", 60)
    async with at(card_room()) as you:
        await open_journal(you)
        await you.press("l")
        assert [row for row in ("Spread", "Directions", "Seed") if row in you.sees] == ["Spread"]
        await you.press("s")
        await you.press("enter 0 enter enter 1 enter tab enter q")
        await you.type("Why?\n")
        await you.press("escape")
        assert "The Fool, The Magician" in you.sees
    assert (on_disk()["cards"], on_disk()["question"]) == ("fool magician high-priestess!", "Why?")


async def test_the_deck_can_be_browsed_either_way_up():
    async with at(card_room()) as you:
        await open_journal(you)
        await you.press("b")
        await you.type("cold feet")
        await you.press("tab")
        assert "The Fool (reversed)" in you.sees
        await you.type("zz")
        assert "No card matches." in you.sees
        await you.press("enter down backspace backspace")
        assert "1 card" in you.sees


async def test_a_damaged_reading_is_not_passed_over_in_silence(three_readings):
    chapter = min(paths.saves().glob("*/000001.toml"))
    chapter.write_bytes(chapter.read_bytes()[:300])
    async with at(card_room()) as you:
        await open_journal(you)
        assert "2 readings" in you.sees
        assert "A damaged reading" in you.sees


async def test_the_card_of_the_day_lasts_the_day_and_no_longer(still_clock, monkeypatch):
    def card(**later):
        monkeypatch.setattr(clock, "now", lambda: still_clock + timedelta(**later))
        return daily.today(daily.salt())

    async with at(card_room()) as you:
        await open_journal(you)
        await you.press("c")
        assert card_names.card_name(card().card) in you.sees
    assert card(hours=-20) == card(hours=3)
    assert len({card(days=days) for days in range(30)}) > 10
