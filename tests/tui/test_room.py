"""The screens that all games share."""

import asyncio

import pytest
from textual.events import MouseScrollUp

from saves import paths, settings
from tests.saves.playing import closed_game, files, new_game, play
from tests.store import STORE
from tests.tui.driving import LANGUAGES, LARGE, SMALL, at, card_room, journey, paizhuo
from tui.app import CardRoom
from tui.games.catalogue import GAMES
from tui.live.profile import Profile
from tui.paint.canvas import Canvas
from tui.screens.lobby import Lobby


async def test_settings_apply_at_once_and_are_kept():
    async with at(card_room()) as you:
        await you.press("@settings enter right")
        assert "语言" in you.sees
        await you.press("@theme right @four_colour enter escape")
        assert "新游戏" in you.sees
    assert settings.load()[0] == settings.Settings("zh-Hans", "light", four_colour=True, animation="none")


@pytest.mark.parametrize(
    "keys",
    [
        "",
        "@blackjack enter",
        "@blackjack enter @seed enter",
        "enter enter",
        "enter enter ?",
        "@settings enter",
    ],
)
async def test_ascii_only_means_every_character(keys):
    async with at(card_room(ascii=True), LARGE) as you:
        await you.press(keys)
        assert you.sees.isascii()


async def test_under_no_color_nothing_has_a_colour_and_the_picked_move_still_shows(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with at(card_room('blackjack --deck "As 9c 7d"')) as you:
        await you.press("enter right right")
        styles = [segment.style for strip in you.screen._compositor.render_strips() for segment in strip]
        assert not any(style.color or style.bgcolor for style in styles)
        assert "▶s Stand" in you.sees and "A♠" in you.sees


async def test_a_bad_setting_is_named():
    card_room()
    paths.settings().write_text('theme = "pink"\n')
    async with at(CardRoom(Profile(GAMES))) as you:
        assert "passed over" in you.sees
        await you.press("@settings enter")
        assert "theme takes" in " ".join(line[44:].strip() for line in you.lines)


async def test_the_form_changes_the_table_its_rules_and_its_name():
    async with at(card_room()) as you:
        await you.press("@blackjack enter @table right @rule-decks right @name enter")
        await you.type("[/]阿明\n")
        await you.press("@rule-chips enter")
        await you.type("0\n")
        assert "1..1000000" in you.sees
        await you.press("backspace")
        await you.type("2,500\n")
        await you.press("s enter")
        rules = you.screen.controls.view.rules
        assert (rules.table, rules.decks, rules.chips) == ("downtown", 3, 2500)
    assert [entry.name for entry in STORE.entries()] == ["[/]阿明"]


async def test_a_small_window_asks_for_more_and_takes_no_move():
    async with at(card_room("blackjack"), (60, 20)) as you:
        await you.press("enter")
        assert "80x24" in you.sees
        await you.pilot.resize_terminal(*SMALL)
        await you.settle()
        assert "Place your bet" in you.sees
        await you.pilot.resize_terminal(79, 24)
        await you.settle()
        assert "It is 79x24 now" in you.sees


async def test_two_escapes_in_one_burst_close_one_page():
    async with at(card_room("blackjack")) as you:
        await you.press("?")
        for _ in range(5):
            you.strike("escape")
        await you.settle()
        await you.press("escape")
        assert isinstance(you.screen, Lobby)


async def test_a_save_that_is_open_elsewhere_or_damaged_says_so():
    held = play(new_game(), 1)
    async with at(card_room(), LARGE) as you:
        await you.press("enter")
        assert "open elsewhere" in " ".join(you.sees.split())
        held.close()
        (held.folder / "000001.toml").write_text("format = 3\n")
        await you.press("escape enter")
        assert "000001.toml" in "".join(line.strip() for line in you.lines)
    assert files(held.folder) == {"000001.toml": b"format = 3\n"}


async def test_saves_are_filtered_renamed_deleted_and_brought_back():
    for name in ("Friday", "Monday", "Sunday"):
        closed_game(1, name=name)
    async with at(card_room()) as you:
        await you.press("@saves enter /")
        await you.type("MON\n")
        assert "Monday" in you.sees and "Friday" not in you.sees
        await you.press("escape r")
        await you.type("Friday\n")
        assert "already exists" in you.sees
        await you.type(" [b]\n")
        await you.press("d enter")
        assert "Friday [b]" in you.sees
        await you.press("d y")
        assert len(paizhuo("saves --json").json) == 2
        await you.press("u")
        assert {entry.name for entry in STORE.entries()} == {"Friday", "Friday [b]", "Sunday"}


@pytest.mark.parametrize(("language", "size"), zip(LANGUAGES, (SMALL, SMALL, LARGE), strict=True))
def test_the_lobby_after_a_game(snap_compare, still_clock, language, size):
    app = card_room("blackjack --seed lobby", language)
    assert snap_compare(app, terminal_size=size, run_before=journey("enter s escape"))


async def test_a_digit_on_a_numbers_row_starts_typing_it():
    async with at(card_room()) as you:
        await you.press("@blackjack enter @rule-chips 7 5 0 enter s")
        assert you.screen.controls.view.chips == 750


def test_automatic_names_count_up():
    for game in ("blackjack", "duel", "blackjack"):
        paizhuo(f"play {game} --json", "bet 1", "play 1")
    assert [entry.name for entry in STORE.entries()] == ["Blackjack 2", "Duel 1", "Blackjack 1"]


async def test_the_lobby_can_be_painted_in_a_window_that_has_shrunk_before_it_hears_of_that():
    async with at(card_room(), LARGE) as you:
        paint, given, look, _language = you.screen.floor.picture
        canvas = Canvas(80, 22, look, look.felt)
        paint(canvas, *given)
        assert any("Sit down at once" in canvas.strip(y).text for y in range(22))


async def test_the_lobbys_menu_lies_on_each_games_cloth():
    async with at(card_room()) as you:
        for game in ("zhajinhua", "duel", "tarot"):
            await you.press(f"@{game}")
            y = next(y for y, line in enumerate(you.lines) if "Saves" in line)
            assert len({you.screen.get_style_at(x, y).bgcolor.triplet for x in range(30)}) == 1


async def test_ctrl_c_copies_what_is_selected_in_a_note_and_does_not_quit():
    async with at(card_room("tarot")) as you:
        await you.press("n o k shift+left shift+left ctrl+c")
        assert you.app.clipboard == "ok" and you.app.return_code is None


async def test_a_long_log_opens_with_its_scrollbar_at_the_end_and_the_wheel_scrolls_it_from_the_felt():
    async with at(card_room(f'blackjack --deck "{"Ts 9c Td 9h " * 4}"')) as you:
        await you.press("enter s " * 4 + "escape enter")
        log = you.screen.panel.lines
        assert log.vertical_scrollbar.position == log.max_scroll_y > 2
        you.screen.felt.post_message(MouseScrollUp(you.screen.felt, 5, 5, 0, 0, 0, False, False, False))
        await you.settle()
        assert log.scroll_y == log.max_scroll_y - 2


async def test_a_click_on_the_cover_says_that_it_takes_a_key():
    async with at(card_room("zhajinhua --players human:Mei,human:Mai --seed 1")) as you:
        await you.press("space")
        await you.click("I am M")
        assert "takes a key and no click" in you.sees and "I am M" in you.sees


async def test_leaving_twice_under_another_page_ends_in_the_lobby_and_not_the_app():
    async with at(card_room("blackjack")) as you:
        table = you.screen
        await you.press("enter ?")
        for _ in range(2):
            table.leave_for(lambda: None)
        async with asyncio.timeout(60):
            while table.is_attached:
                await asyncio.sleep(0.01)
        await asyncio.sleep(0.05)
        assert you.app.is_running
        await you.settle()
        assert "New game" in you.sees
