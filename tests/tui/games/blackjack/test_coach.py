import asyncio
import re
import threading
from itertools import product
from typing import get_args

import pytest
from msgspec.structs import replace

from rules.blackjack import coach
from rules.blackjack.chart import Row as ChartRow
from rules.blackjack.game import GAME
from rules.blackjack.house_rules import PRESETS
from rules.blackjack.indices import Index
from rules.blackjack.moves import Bet, Double, Hit, Split, Surrender
from rules.blackjack.reasons import Code, Reason
from rules.blackjack.standards import Lesson
from tests.rules.blackjack.staged import QUICK_TABLE
from tests.tui.driving import LANGUAGES, at, card_room, paizhuo
from tests.tui.games.blackjack.looking import panel_of, view_of
from tui.games.blackjack import advice, quiet_coach
from tui.games.catalogue import GAMES
from tui.live.order import Order
from tui.live.profile import Profile
from tui.text.language import _, set_language
from tui.text.layout import lay_out, width

SOFT_18 = 'blackjack --deck "As 9c 7d Kh 2s 5d 9s 6h 7c"'
# At 80x24, under the panel's title.
PANEL_COLUMNS, PANEL_ROWS = 24, 19


class SlowAnalyser:
    """Gives each answer only when it is let."""

    def __init__(self, monkeypatch):
        self._advise, self._permits, self.begun, self.threads = coach.advise, threading.Semaphore(0), 0, set()
        monkeypatch.setattr(coach, "advise", self)

    def __call__(self, view, legal):
        self.begun += 1
        self.threads.add(threading.current_thread())
        self._permits.acquire(timeout=60)
        return self._advise(view, legal)

    def let(self, answers):
        self._permits.release(answers)


async def until(you, condition):
    async with asyncio.timeout(30):
        while not condition():
            await you.pilot.pause(0.002)
    await you.pilot.pause(0)


async def hurry(you, keys):
    """Moves without waiting for the coach."""
    for key in keys.split():
        before = view_of(you)
        you.strike(key)
        await until(you, lambda before=before: view_of(you) != before)


async def test_the_coach_is_off_then_weighs_every_move_then_keeps_quiet_then_goes():
    async with at(card_room(SOFT_18)) as you:
        await you.press("enter")
        assert "Coach" not in panel_of(you)
        await you.press("g")
        assert "▶ Hit -0.098 Stand -0.183 Double -0.285 Surrender -0.500 Dealer busts 23%" in panel_of(you)
        assert "one card cannot bust it." in panel_of(you) and "Basic strategy" not in panel_of(you)
        await you.press("g")
        assert "only if you err" in panel_of(you) and "-0.098" not in you.sees
        await you.press("g")
        assert "Coach" not in panel_of(you)


@pytest.mark.parametrize(
    ("against", "advised", "why"),
    [
        ("chart", "Hit", r"The chart says Hit, .* With the cards already seen, Stand is better by 0\.0"),
        ("indices", "Stand", r"Stand: true count \+3, index \+1 16 is no favourite"),
        ("perfect", "Stand", "Basic strategy says Hit, but the cards already seen change that."),
    ],
)
async def test_the_advice_follows_the_standard_and_the_exact_values_stay(against, advised, why):
    deck = "2s 4c 3d 5h 4s 5d 6c 3c Ts Tc 6d 7h"
    async with at(card_room(f'blackjack {QUICK_TABLE} --deck "{deck}"', against=against)) as you:
        await you.press("g enter h h s enter")
        assert f"▶ {advised}" in panel_of(you) and re.search(why, panel_of(you))
        assert len(re.findall(r"(Stand|Hit) -0\.5\d\d", panel_of(you))) == 2
    cards = f'play blackjack --plain {QUICK_TABLE} --deck "{deck}"'
    assert f"▶ {advised}" in paizhuo(cards, "bet 1", "hit", "hit", "stand", "bet 1", "hint").out


@pytest.mark.parametrize(
    ("against", "key", "said"),
    [
        ("chart", "r", "Right moves 1/1"),
        ("chart", "h", "○ 15 against 10 You chose Hit The rule is Surrender This time it cost nothing."),
        ("perfect", "r", "✗ 15 against 10 You chose Surrender The rule is Hit That cost 0.00"),
    ],
)
async def test_a_hand_that_is_an_exception_to_the_chart_gets_no_cross_for_following_it(against, key, said):
    async with at(card_room('blackjack --deck "8s Th 7d 9c"', against=against)) as you:
        await you.press(f"g g enter {key}")
        assert said in panel_of(you) and ("✗" in you.sees) == (against == "perfect")


@pytest.mark.parametrize(
    ("deck", "said"),
    [
        ("Ts Th 6d 9c Kd", "✗ 16 against 10: Surrender was right. Your edge"),
        ("Ts Th 6d 9c 2d", "✗ 16 against 10: Surrender was right. value in bets"),
        ("8s Th 7d 9c Kd", "○ 15 against 10: Surrender was right. Your edge"),
    ],
)
async def test_the_coach_who_always_speaks_marks_an_error_until_the_next_bet(deck, said):
    async with at(card_room(f'blackjack --deck "{deck} 9s 9h 9d 8c"')) as you:
        await you.press("g enter h")
        assert said in panel_of(you)
        await you.press("s enter")
        assert view_of(you).round == 2 and "was right" not in panel_of(you)


async def test_people_at_one_keyboard_are_each_coached_on_their_own_hand(monkeypatch):
    for guard in ("DOUBLE_TAP", "BRUSH"):
        monkeypatch.setattr(f"tui.live.sitting.{guard}", 0)
    table = 'blackjack --players human:Mei,human:Jun --deck "Ts 5c 9d Th 6s 8h 2c"'
    async with at(card_room(table)) as you:
        await you.press("g enter enter")
        assert "▶ Stand +0." in panel_of(you)
        await you.press("g s s")
        assert "Jun ✗ 11 against 9 You chose Stand The rule is Double" in panel_of(you)
        await you.press("enter")
        assert "✗" in panel_of(you)
        await you.press("enter")
        assert "Mei Right moves 1/1 Jun Right moves 0/1" in panel_of(you)


async def test_the_coach_values_insurance():
    async with at(card_room('blackjack --deck "Ts Ac 6d 7h"')) as you:
        await you.press("g enter")
        assert "▶ No insurance 0.000 Insure -0.039 95 of the 309 unseen cards are tens" in panel_of(you)


@pytest.mark.parametrize(
    ("deck", "said"), [("Ts 6c Td 7h", r"\+0.* bet high"), ("Ts Tc 6d 7h", r"-0.* bet low")]
)
async def test_at_banker_the_coach_values_the_deal_before_the_bet(deck, said):
    async with at(card_room(f'blackjack --table banker --deck "{deck}"')) as you:
        await you.press("g space")
        assert re.search(f"This deal {said}", panel_of(you))


async def test_a_slow_coach_holds_nothing_up_and_never_shows_an_earlier_hands_figures(monkeypatch):
    async with at(card_room(SOFT_18)) as you:
        await you.press("g")
        slow = SlowAnalyser(monkeypatch)
        await hurry(you, "enter")
        await until(you, lambda: slow.begun == 1)
        await hurry(you, "h")
        slow.let(1)
        slow.let(1)  # The hit is graded first.
        await until(you, lambda: slow.begun == 3)
        assert "soft 20" in you.sees and "value in bets" not in you.sees
        slow.let(1)
        await you.settle()
        assert "▶ Stand +0.7" in panel_of(you)
        await hurry(you, "h")
        assert "value in bets" not in you.sees
        slow.let(2)
    assert threading.main_thread() not in slow.threads


async def test_the_quiet_coach_prices_an_error_that_ends_the_round_and_forgets_it_at_the_next():
    async with at(card_room(SOFT_18)) as you:
        await you.press("g g 2 0 0 enter s")
        assert "✗ soft 18 against 9 You chose Stand The rule is Hit" in panel_of(you)
        assert re.search(r"That cost 0\.084 bets, or 16\.8\d chips", panel_of(you))
        await you.press("enter")
        assert "✗" not in you.sees and "Right moves 0/1 Cost in bets 0.084" in panel_of(you)


async def test_the_quiet_coach_has_nothing_to_say_of_best_play_or_of_a_move_that_was_refused():
    async with at(card_room(SOFT_18)) as you:
        await you.press("g g 0 enter 5 enter h s")
        assert "✗" not in you.sees and "Right moves 2/2" in panel_of(you)


async def test_errors_made_before_the_figures_were_ready_are_all_priced(monkeypatch):
    async with at(card_room('blackjack --deck "7s 6c 6d 7h 2c 2d Ts 9s 9h 9d 9c"')) as you:
        await you.press("g g enter")
        slow = SlowAnalyser(monkeypatch)
        await hurry(you, "h h s enter")
        assert "✗" not in you.sees
        slow.let(99)
        await you.settle()
        assert "✗ Round 1: 15 against 6 You chose Hit The rule is Stand That cost 0.219 bets" in panel_of(you)
        assert "Before that, 1 error cost 0.087 bets, or 0.87 chips." in panel_of(you)


@pytest.mark.parametrize("language", LANGUAGES)
def test_all_that_the_coach_can_say_fits_the_smallest_panel(language):
    set_language(language)
    chances = dict.fromkeys(("win", "lose", "bust", "dealer_bust", "value"), 0.999)
    values = {"total": 20, "tens": 128, "unseen": 413, "other": -0.555, **chances}
    ev = {"surrender": -0.5, "hit": -0.6, "stand": -0.7, "split": -0.8, "double": -1.9}
    rules = replace(PRESETS["vegas"], chips=10_000)
    saved = Order(GAME, rules, GAME.players, first=("As", "Kc", "7d", "7h")).set_table(Profile(GAMES))
    saved.play(1, Bet(10_000))
    view = replace(GAME.view(saved.state, 1), round=1234)
    saved.close()
    seating = GAMES.plugin("blackjack").seating(GAME.players)
    for code, cause in product(get_args(Code), get_args(coach.Cause)):
        said = coach.Advice(ev, Surrender(), 0.999, Reason(code, values), Split(), cause)
        play = Index(ChartRow("pair", 8), 10, "surrender", -10, "split")
        lessons = [Lesson("perfect", said, Surrender()), Lesson("chart", said, Split())]
        lessons += [Lesson("all", said, move, play, -12) for move in (Surrender(), Split())]
        panels = []
        for lesson, counted in product(lessons, (True, False)):
            quiet = quiet_coach.QuietCoach()
            quiet.slips = [
                quiet_coach.Slip(quiet_coach.Decision(view, (Hit(), Double()), Double()), lesson)
            ] * 3
            panels.append([quiet.last_in_brief(view, seating), *advice.in_full(lesson, counted=counted)])
            panels.append(quiet.rows(replace(view, round=1235), seating, counted=counted))
        for rows in panels:
            lines = lay_out(rows, PANEL_COLUMNS)
            assert len(lines) <= PANEL_ROWS, code
            assert max(width(line.lead + line.text + line.right) for line in lines) <= PANEL_COLUMNS
            assert language == "en" or not re.search("[a-z]", "".join(line.text for line in lines))


@pytest.mark.parametrize("language", LANGUAGES)
async def test_bankers_key_bar_fits(language):
    async with at(card_room("blackjack --table banker", language)) as you:
        await you.press("space")
        hints = [hint.split(" ", 1) for hint in re.split(" {2,}", you.lines[-1].strip())]
        assert [key for key, _label in hints] == ["g", "c", "k", "v", "y", "t", "?", "esc"]
        assert hints[-1][1] == _("Lobby")
