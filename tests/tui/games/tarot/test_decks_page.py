"""Decks and the picker, in the app."""

import pytest
from PIL import Image

from rules.tarot.deck import CARDS, Face
from saves import decks
from tests.tui.driving import at, card_room
from tests.tui.games.tarot.own_decks import BLUE, GREEN, RED, encoded, folder, near, on_disk, picture, stored
from tui.games.tarot.browser import Browser
from tui.games.tarot.typed_paths import path_of

DECKS = "@tarot-corner enter p"


@pytest.fixture(autouse=True)
def no_other_programs(tmp_path, monkeypatch):
    for variable in ("XDG_DATA_HOME", "XDG_DATA_DIRS"):
        monkeypatch.setenv(variable, str(tmp_path))


async def offer(you, path):
    await you.press(f"{DECKS} a")
    you.screen.query_one("Field").value = path
    await you.press("enter")


def colours(*cards):
    known = (RED, GREEN, BLUE)
    return [next(each for each in known if near(stored(card).getpixel((5, 5)), each)) for card in cards]


async def test_matches_are_corrected_and_confirmed_and_the_deck_is_removed(tmp_path):
    files = {
        "fool.png": picture(RED),
        "magician.png": picture(GREEN),
        "cat.png": picture(BLUE),
        "sun.png": b"",
    }
    async with at(card_room()) as you:
        await offer(you, folder(tmp_path / "[b]mine", files))
        assert "Left out sun.png: it is damaged" in you.sees
        await you.press("enter")
        assert "2 of 78 cards" in you.sees and not on_disk()
        await you.press("enter")
        await you.type("魔法師\n")
        await you.press("end left b a")
        assert "“[b]mine” is added, and in use." in you.sees
        assert colours("fool", "magician", "back") == [GREEN, RED, BLUE] and decks.chosen()
        await you.press("up enter")
        assert decks.chosen() is None
        await you.press("down d y")
        assert "mine" not in you.sees and not on_disk()


async def test_numbered_pictures_are_asked_about_and_reordered(tmp_path):
    files = {f"{number}.png": picture(GREEN if number == 22 else RED) for number in range(36)}
    async with at(card_room()) as you:
        await offer(you, folder(tmp_path / "deck", files))
        assert "In what order are the cards?" in you.sees
        await you.press("enter o ctrl+u")
        assert you.screen.query_one("Field").value == ""
        await you.type("majors, hearts\n")
        assert "Name each group once" in you.sees
        await you.press("ctrl+u")
        await you.type("majors, 宝剑\n")
        await you.press("a a")
    assert colours("ace-of-swords", "king-of-swords") == [GREEN, RED]


async def test_twins_and_knights_are_settled_with_a_key(tmp_path):
    files = {"the fool.png": picture(RED), "fool.png": picture(GREEN), "sun.png": picture()}
    files |= {"knight of disks.png": picture(BLUE), "prince of disks.png": picture(GREEN)}
    async with at(card_room()) as you:
        await offer(you, folder(tmp_path / "deck", files))
        await you.press("enter")
        assert "fool.png · 1 other picture" in you.sees and "Is this right?" in you.sees
        await you.press("tab k down down down right right right right x a")
    assert colours("fool", "knight-of-pentacles", "king-of-pentacles") == [RED, BLUE, GREEN]
    assert not decks.chosen().picture("sun")


async def test_scans_that_lie_sideways_are_turned_and_a_doubled_enter_changes_no_card(tmp_path, monkeypatch):
    monkeypatch.setattr("tui.games.tarot.browser.ECHO", 60)
    standing = Image.new("RGB", (20, 34), BLUE)
    standing.paste(RED, (0, 0, 20, 17))
    quarters = {"magician": -1, "sun": -1, "moon": 0}
    files = {f"{card}.png": encoded(standing.rotate(90 * n, expand=True)) for card, n in quarters.items()}
    async with at(card_room()) as you:
        await offer(you, folder(tmp_path / "deck", files))
        await you.press("right enter enter escape r r r t a")
    assert colours(*quarters) == [RED] * 3 and {stored(card).size for card in quarters} == {(20, 34)}


async def test_nothing_is_kept_of_a_deck_that_is_refused_or_given_up(tmp_path):
    async with at(card_room()) as you:
        await offer(you, folder(tmp_path / "empty", ["notes.txt"]))
        assert "There are no pictures" in you.sees
        await you.press("enter escape escape")
        await offer(you, folder(tmp_path / "deck", ["fool.png"]))
        await you.press("x a")
        assert "fool.png (you left it out)" in you.sees
        await you.press("escape escape")
        assert "Leave without adding the deck?" in you.sees
        await you.press("escape")
        assert "fool.png (you left it out)" not in you.sees and "0 of 78 cards" in you.sees
        await you.press("escape y")
        assert "Tarot decks" in you.sees and not on_disk()


def test_a_path_may_be_dragged_in(tmp_path):
    (path := tmp_path / "my deck").mkdir()
    typed = (f"{path} ", f"'{path}' ", f'"{path}"', str(path).replace(" ", "\\ "), path.as_uri())
    assert {*map(path_of, typed)} == {path}


async def test_the_picker_forgets_a_way_up_that_is_no_longer_typed():
    taken = []
    async with at(card_room()) as you:
        you.app.push_screen(Browser("Which?", take=taken.append))
        await you.settle()
        await you.type("逆位圣杯三")
        assert "Three of Cups (reversed)" in you.sees
        await you.press("ctrl+u")
        await you.type("17\n")
    assert taken == [Face("star", False)]


async def test_the_one_picture_with_an_unknown_name_is_shown_beside_the_missing_card(tmp_path):
    files = {f"{card}.png": picture() for card in CARDS if card != "star"} | {"scan.png": picture(BLUE)}
    async with at(card_room()) as you:
        await offer(you, folder(tmp_path / "mine", files))
        assert "scan.png" in you.sees and "The Star" in you.sees
        await you.press("enter")
        assert you.screen.tile.file == "scan.png"
