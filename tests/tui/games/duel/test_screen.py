import asyncio
import os
import threading
import time

import pytest

from rules.duel.game import GAME
from rules.duel.moves import Play
from rules.duel.rounds import cards_played
from tests.tui.driving import LANGUAGES, LARGE, Person, at, card_room, paizhuo
from tui.widgets.prose import Prose

# Greedy plays 6 5 4 and then 3 3 2 while high wins, so these tests know its cards without a seed.
GREEDY = "duel --players human,greedy"
FRIENDS = "duel --players human,human"


@pytest.fixture
def unhurried(monkeypatch):
    """A test's friends are quicker than people, and the same key from both would pass for a double tap."""
    monkeypatch.setattr("tui.live.sitting.DOUBLE_TAP", 0)


def in_turn(cards):
    """The keys with which friends lay these cards, the host's first."""
    return " ".join(f"i {card}" if place % 2 else card for place, card in enumerate(cards.split()))


def view_of(you):
    """The table as it is, which an animation may not have reached."""
    return you.screen.sitting.update().view


def shown(you):
    return tuple(" ".join(cards) for cards in cards_played(view_of(you).rounds))


def pixels(you):
    """All that is on the screen, colours included."""
    with you.app._context():
        return [list(strip) for strip in you.screen._compositor.render_strips()]


async def until(happened):
    async with asyncio.timeout(30):
        while not happened():
            await asyncio.sleep(0.002)


@pytest.mark.parametrize(
    ("keys", "card"),
    [
        ("3", "3"),
        ("３", "3"),
        ("R", "R"),
        ("right right enter", "2"),
        ("left enter", "R"),
        ("enter enter", "1"),
    ],
)
async def test_a_card_is_picked_by_its_key_or_with_the_arrows(keys, card):
    async with at(card_room(GREEDY)) as you:
        await you.press(keys)
        assert shown(you) == (card, "6")


async def test_a_click_plays_a_card_and_a_spent_one_is_answered():
    async with at(card_room(GREEDY)) as you:
        await you.click("▏5")
        await you.press("5")
        assert "You have no 5 left." in you.sees
        await you.press("enter")
        assert shown(you) == ("5", "6")


async def test_the_guest_sits_at_the_near_edge_too():
    async with at(card_room("duel --players greedy,human")) as you:
        await you.press("2")
        assert shown(you) == ("6", "2")
        assert you.sees.index("Host") < you.sees.index("HIGH WINS") < you.sees.index("Guest")


async def test_a_reverse_turns_the_round_over_and_another_turns_it_back():
    async with at(card_room(GREEDY)) as you:
        await you.press("r")
        assert "▼ ▼  LOW WINS" in you.sees
        await you.press("r")
        assert "▲ ▲  HIGH WINS" in you.sees


async def test_a_settled_round_stays_until_the_next_card():
    async with at(card_room(GREEDY)) as you:
        await you.press("1 1 2")
        assert view_of(you).guest.down
        assert "Greedy takes round 1, 15–4." in you.sees
        assert "Round 2 is next: high wins." in you.sees
        await you.press("6")
        assert "Turn 2/3" in you.sees


async def test_a_match_is_reviewed_and_a_rematch_swaps_the_roles_and_keeps_the_score():
    async with at(card_room(GREEDY)) as you:
        await you.press("1 1 r 6 5 4")
        assert "You win the match, 2–0!" in you.sees
        await you.press("r 3 v")
        totals = next(line for line in you.lines if "In all" in line)
        assert "100.0%" in totals
        assert you.sees.index("You take round 1 low, 2–15.") < you.sees.index("You take round 2, 15–")
        await you.press("right")
        assert " 0.0%" in next(line for line in you.lines if "In all" in line)
        await you.press("escape m")
        assert (view_of(you).match, view_of(you).you) == (2, "guest")
        assert "Matches 1–0" in you.sees


async def test_the_review_names_a_mistake_and_its_cost(unhurried):
    async with at(card_room(FRIENDS)) as you:
        await you.press(in_turn("1 3 6 r 5 1 1 6 2 5 2 4") + " v")
        first = next(line for line in you.lines if line.startswith("  1.1"))
        assert first.split()[-7:] == ["44.5%", "-5.5%", "·", "·", "3", "was", "best"]


async def test_the_review_of_a_long_match_lost_without_a_mistake_blames_luck(unhurried):
    async with at(card_room(FRIENDS)) as you:
        await you.press(in_turn("3 3 r r r 3 4 2 2 1 3 r 2 4 5 5 6 6") + " v")
        for words in "3.3", "Unlucky", "the rest was bad luck.", "how the two cards met.":
            assert words in you.sees
        assert "was best" not in you.sees


async def test_the_coach_gives_the_value_and_each_cards_worth():
    async with at(card_room(FRIENDS)) as you:
        await you.press("3 i 6 r i 2 g")
        assert "57%" in next(line for line in you.lines if "Player 1's chance" in line)
        await you.press("1")
        assert "43%" in next(line for line in you.lines if "Player 2's chance" in line)


async def test_the_coach_explains_unmarked_cards_that_show_the_best_chance(unhurried):
    said = ["As good against best play: 3, 4, 5.", "A hair worse: 6."]
    async with at(card_room(FRIENDS)) as you:
        await you.press("3 i 3 g")
        assert [row.text for row in you.screen.advice[-3:-1]] == said and "half a win" in you.sees
    assert paizhuo("odds duel --host 3 --guest 3").out.count("\n".join(said)) == 2


async def test_a_card_chosen_while_perfect_thinks_is_played_and_the_screen_stays_alive(monkeypatch):
    go_on, think = threading.Event(), type(GAME).bot_move
    monkeypatch.setattr(type(GAME), "bot_move", lambda *given: go_on.wait(30) and think(*given))
    app = card_room("duel --players human,perfect")
    async with app.run_test(size=(80, 24)) as pilot:
        you = Person(pilot)
        await until(lambda: "Pick a card." in you.sees)
        you.strike("right")
        await until(lambda: "Play 1" in you.sees)
        you.strike("4")
        you.strike("5")
        await pilot.pause()
        go_on.set()
        await you.settle()
        assert shown(you)[0] == "4"


async def test_a_key_counts_while_the_bots_card_flies_but_not_while_cards_turn(monkeypatch):
    monkeypatch.setattr("tui.widgets.room_app.PACES", {"slow": 1000.0})
    app = card_room(GREEDY, animation="slow")
    async with app.run_test(size=(80, 24)) as pilot:
        you = Person(pilot)
        await until(lambda: hasattr(app.screen, "sitting") and app.screen.sitting.animating)
        you.strike("3")
        await until(lambda: shown(you) == ("3", "6"))
        you.strike("4")
        await until(lambda: view_of(you).guest.down)
        await pilot.pause()
        assert shown(you) == ("3", "6")


@pytest.mark.parametrize("size", [(80, 24), LARGE])
async def test_between_friends_the_screen_is_the_same_whichever_card_is_down(size):
    screens = []
    for coach, card in ("g", "5"), ("", "r"):  # The second table finds the coach as it was left.
        async with at(card_room(FRIENDS), size) as you:
            await you.press(f"{coach} 3 i 4 {card}")
            assert "Player 1's card is down. Player 2" in you.sees and "Player 2's chance" in you.sees
            covered = pixels(you)
            await you.press("i")
            screens.append((covered, pixels(you)))
    assert screens[0] == screens[1]


async def test_between_friends_nothing_points_at_a_card_or_names_one():
    async with at(card_room(FRIENDS)) as you:
        await you.press("6 i 1 5 i 1 6")
        spent_six = pixels(you)
        await you.press("5")
        assert pixels(you) == spent_six and "That card is spent." in you.sees
        felt = you.screen.felt.canvas.cells
        await you.press("right right enter")
        assert "would give your card away" in you.sees
        await you.press("x")
        assert "would give your card away" not in you.sees
        await you.click("▏4")
        assert "would give your card away" in you.sees
        assert you.screen.felt.canvas.cells == felt


async def test_a_game_saved_with_one_card_down_resumes_with_it_hidden():
    screens, lines = [], []
    for card in "6", "R":
        paizhuo(f"play {FRIENDS} --name {card} --json", f"play {card}")
        lines.append(paizhuo(f"resume {card} --json").lines)
        async with at(card_room()) as you:
            await you.press("enter")
            screens.append(pixels(you))
            await you.press("i 2")
            assert shown(you) == (card, "2")
    assert screens[0] == screens[1]
    assert lines[0] == lines[1]
    host = lines[0][0]["view"]["host"]
    assert (host["down"], host["card"], len(host["hand"])) == (True, None, 11)


async def test_replay_and_statistics_are_the_same_whichever_card_is_down(still_clock):
    seen = []
    for card in "6", "r":
        async with at(card_room(FRIENDS)) as you:
            await you.press(f"3 i 4 {card}")
            screens = []
            for keys in "y end", "left", "right l", "escape escape t":
                await you.press(keys)
                screens.append(pixels(you)[1:])  # The first row names the save.
            seen.append(screens)
    assert seen[0] == seen[1]
    assert seen[0][0] != seen[0][1]


async def test_a_second_card_is_refused_and_changes_nothing(home):
    async with at(card_room(FRIENDS)) as you:
        await you.press("3")
        (chapter,) = home.rglob("000001.toml")
        sitting = you.screen.sitting
        before = chapter.read_bytes(), sitting.handle(1).view
        sitting.play(Play("4"), seat=1)
        await you.settle()
        assert "already down" in you.sees
        assert (chapter.read_bytes(), sitting.handle(1).view) == before


@pytest.mark.parametrize("language", LANGUAGES)
async def test_help_and_the_coach_fit_the_smallest_screen(language):
    async with at(card_room(f"{GREEDY} --rule ties=guest", language)) as you:
        await you.press("g")
        assert you.screen.advice[-1].text in you.sees
        await you.press("?")
        assert "weizhliu" in you.sees
        assert "ctrl+q" in you.sees
        assert not you.screen.query_one(Prose).max_scroll_y


@pytest.mark.parametrize("keys", ["3", "4", "enter 4", "space 4", "right enter 4", "tab enter 4"])
async def test_no_key_but_i_hands_the_keyboard_to_the_guest(keys, unhurried):
    async with at(card_room(FRIENDS)) as you:
        await you.press(f"i 3 {keys}")
        await you.click("I am Player 2")
        await you.press("4")
        assert shown(you) == ("", "") and "Player 2, press i first." in you.sees
        await you.press("i 5 1 2")
        assert shown(you) == ("3", "5") and "Player 2, press i first." in you.sees


async def test_a_key_that_the_guest_brushes_lays_no_card_for_the_host(monkeypatch):
    async with at(card_room(FRIENDS)) as you:
        await you.press("1 i 2")
        monkeypatch.setattr("tui.live.sitting.BRUSH", 60)
        await you.press("3")
        assert shown(you) == ("1", "2") and not view_of(you).host.down


async def test_the_guests_double_tap_lays_no_card_for_the_host(monkeypatch):
    monkeypatch.setattr("tui.live.sitting.DOUBLE_TAP", 60)
    async with at(card_room(FRIENDS)) as you:
        await you.press("1 i 2 2")
        assert shown(you) == ("1", "2") and not view_of(you).host.down
        await you.press("3")
        assert view_of(you).host.down


@pytest.mark.parametrize("animation", ["none", "fast"])
@pytest.mark.parametrize(
    ("table", "keys", "cards"),
    [
        (GREEDY, "3 3 4", ("3", "6")),
        (GREEDY, "right enter enter", ("1", "6")),
        (FRIENDS, "3 3 i 4 4 5", ("3", "4")),
    ],
)
async def test_a_burst_on_a_slow_disk_plays_one_turn(table, keys, cards, animation, monkeypatch):
    async with at(card_room(table, animation=animation)) as you:
        monkeypatch.setattr(os, "fsync", lambda descriptor: time.sleep(0.03))
        for key in keys.split():
            you.strike(key)
        await you.settle()
        assert shown(you) == cards and not view_of(you).host.down


async def test_the_review_has_help():
    async with at(card_room(GREEDY)) as you:
        await you.press("1 1 r 6 5 4 v ?")
        assert "The same match from the other side." in you.sees
