"""The bet ramp's page and its file."""

from contextlib import asynccontextmanager
from itertools import count

import pytest
from msgspec.structs import replace

from rules.blackjack import moves as m
from rules.blackjack.house_rules import PRESETS, Rules
from rules.blackjack.ramp import Ramp
from rules.blackjack.survey import in_units, outlooks, proposed, rounds_in
from saves import paths
from saves.problem import Problem
from saves.settings import Settings
from tests.rules.blackjack.test_ramp import RAMP, SURVEY, after
from tests.tui.driving import at, card_room, paizhuo
from tests.tui.games.blackjack.looking import view_of
from tui.games.blackjack.coaching import edge_rows
from tui.games.blackjack.kept_ramp import bet_rows, keep, kept_ramp, load
from tui.games.blackjack.ramp_page import RampPage
from tui.games.blackjack.surveyor import Surveyor
from tui.games.catalogue import GAMES
from tui.live.profile import Profile
from tui.text.layout import as_text

VEGAS = Rules()


def file(text=None):
    path = paths.data() / "blackjack-ramp.toml"
    if text is not None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    return path


@asynccontextmanager
async def page(rules=VEGAS):
    async with at(card_room()) as you:
        you.app.call_later(lambda: you.app.push_screen(RampPage(rules)))
        await you.settle()
        yield you


@pytest.fixture
def surveyed(monkeypatch):
    """A finished survey, whose figures the tests can know."""
    monkeypatch.setattr("tui.games.blackjack.surveyor.NO_ROUNDS", SURVEY)


def line(you, words):
    return next(each for each in you.lines if words in each).partition(words)[2].split()


async def test_a_change_is_kept_at_once_and_moves_the_figures_and_can_be_undone(surveyed):
    async with page() as you:
        assert not file().exists()
        before = line(you, "Win per 100 rounds")
        await you.press("@bet-2 right")
        assert kept_ramp() == Ramp((1, 3, 4, 8, 12)) and "will be graded" in you.sees
        assert line(you, "Win per 100 rounds") != before
        await you.press("@bet-4 2 0 enter @unit right @bankroll 5 0 0 enter")
        assert kept_ramp() == Ramp((1, 3, 4, 20), unit=15, bankroll=500)
        await you.press("u u")
        assert kept_ramp() == Ramp((1, 3, 4, 20))
        await you.press("@graded right")
        assert kept_ramp() is None
    async with page() as you:
        assert line(you, "+8 or more")[:2] == ["20", "200"]


async def test_a_change_made_on_the_way_out_is_kept(surveyed):
    async with page() as you:
        for key in ("right", "right", "escape"):
            you.strike(key)
        await you.settle()
        assert kept_ramp().bets == (3, 3, 4, 8, 12)


async def test_the_figures_are_in_chips_and_within_the_tables_limits(surveyed):
    file("bets = [1, 50]\nunit = 20\n")
    async with page(Rules(max_bet=20)) as you:
        mean = sum(sums.total for sums in SURVEY) / rounds_in(SURVEY)
        assert line(you, "Win per 100 rounds")[0] == f"{2000 * mean:.2f}"
        assert line(you, "Standard deviation")[0] == f"{200 * 1.3**0.5:.0f}"
        assert [line(you, name)[0] for name in ("Average bet", "N0", "Risk of ruin")] == [
            "20.0",
            "never",
            "100%",
        ]
        await you.press("@bet-2")
        assert "limits hold this bet to 20" in you.sees


async def test_an_edge_that_rounds_to_nothing_has_no_sign(monkeypatch):
    even = tuple(sums._replace(total=-0.0002 * sums.rounds) for sums in SURVEY)
    monkeypatch.setattr("tui.games.blackjack.surveyor.NO_ROUNDS", even)
    async with page() as you:
        assert line(you, "<-2")[0] == "0.0%"


async def test_a_proposal_fits_the_spread_and_says_when_it_is_risky(surveyed):
    async with page() as you:
        await you.press("@propose right enter")
        assert (kept_ramp().bets[0], kept_ramp().bets[-1]) == (1, 16) and "5% at most" in you.sees
    async with page(Rules(min_bet=500)) as you:
        await you.press("@propose enter")
        assert kept_ramp().unit == 500 and "risky" in you.sees


async def test_a_proposal_promises_nothing_where_the_risks_interval_passes_5_percent(surveyed):
    rules = Rules(min_bet=100)
    ramp = proposed(SURVEY, rules, Ramp(bankroll=1), 12, 8)
    measured, worst, _best = outlooks(in_units(SURVEY, ramp, rules))
    bankroll = next(chips for chips in count(1000, 10) if measured.ruin(chips / 100) < 0.05)
    assert worst.ruin(bankroll / 100) > 0.05
    file(f"bets = [1, 12]\nbankroll = {bankroll}")
    async with page(rules) as you:
        await you.press("@propose enter")
        assert "may be a risky unit" in you.sees


async def test_a_proposal_says_that_the_simulation_is_not_over(surveyed, monkeypatch):
    async with page() as you:
        await you.press("@propose enter")
        assert "This has the best SCORE" in you.sees
        monkeypatch.setattr(Surveyor, "ENOUGH", 2 * rounds_in(SURVEY))
        await you.press("enter")
        assert "By the rounds so far: the best SCORE, and a risk of ruin of 5% at most." in you.sees


@pytest.mark.parametrize(
    ("keys", "bets"),
    [("k", (9,)), ("g", (9,)), ("g g k", (9,)), ("k x", (9, 9)), ("", ()), ("g g", ()), ("g k k", ())],
)
async def test_one_key_bets_by_the_ramp_only_where_its_bet_is_on_show(keys, bets):
    file("bets = [1, 2]\nunit = 9")
    async with at(card_room('blackjack --deck "Ts 9h Td 9d 8c 8h"')) as you:
        await you.press(keys)
        assert ("Ramp bet" in you.sees) == bool(bets)
        await you.press("u")
        assert tuple(hand.bet for hand in view_of(you).hands) == bets and "✗" not in you.sees


async def test_the_ramps_key_shares_short_chips_among_the_spots_and_sits_out_at_0():
    file("bets = [30]\nunit = 1")
    async with at(card_room('blackjack --rule chips=41 --deck "Ts 9h Td 9d 8c 8h"')) as you:
        await you.press("k x u")
        assert view_of(you).last_bets == (20, 20)
    file("bets = [0, 1]")
    async with at(card_room('blackjack --players human,basic --deck "Ts 7h Td Kh"')) as you:
        await you.press("g u")
        assert "sits out" in you.sees


async def test_a_table_with_nothing_to_count_has_no_winning_ramp():
    async with page(PRESETS["simple"]) as you:
        assert "shuffles for every round" in you.sees and line(you, "N0")[0] == "never"
        await you.press("@propose enter")
        assert "No ramp with that spread wins" in you.sees and not file().exists()


async def test_a_table_is_simulated_once_for_each_choice_of_index_plays():
    async with page() as you:
        assert not Surveyor(VEGAS, "none").done
        await you.press("@indices left")
        assert you.screen.surveyor.survey == Surveyor(replace(VEGAS, chips=5, min_bet=5), "none").survey
    assert Surveyor(VEGAS, "classic").done and not Surveyor(Rules(penetration=0.8), "classic").done


async def test_a_broken_file_is_explained_and_left_alone_until_it_is_replaced(surveyed):
    file("bets = [1, 2, -4]")
    async with page() as you:
        assert "bets: whole numbers from 0" in " ".join(you.sees.split())
        await you.press("escape right")
        assert file().read_text() == "bets = [1, 2, -4]" and kept_ramp() is None
        await you.press("@replace enter r")
        assert kept_ramp().bets == (2, 2, 4, 8, 12)


@pytest.mark.parametrize(
    "text",
    [
        'bets = [1, 2, 4]\nunit = 25\nindices = "all"',
        'bets = "1,2,4"\nunit = 25\nindices = "all"\nstart = +1',
        '\ufeffBets = [1, 2, 4,]  # mine\r\nUNIT = "25"\r\nindices = "All"\r\n',
        "bets＝［１，２，４］\nunit\u00a0= 25.0\nindices = 'all'",
    ],
)
def test_a_file_is_read_as_people_write_it(text):
    file(text)
    assert load() == Ramp((1, 2, 4), 25, indices="all")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("", "bets"),
        ("bets = []", "bets"),
        ("bets = [1.5]", "bets"),
        ("bets = [0, 0]", "not all 0"),
        ('bets = "1-12"', "[1, 2, 4, 8, 12]"),
        ("bets = [1]\nstart = -11", "start: a true count"),
        ("bets = 1, 2", "line 1"),
        ("bets = [1]\nunit = -5", "unit: a whole number"),
        ("bets = [1]\nbankrol = 5", "bankrol"),
        ('bets = [1]\nindices = "some"', "classic"),
    ],
)
def test_what_is_wrong_in_a_file_is_named(text, named):
    file(text)
    with pytest.raises(Problem) as raised:
        load()
    assert named in raised.value.detail


async def test_a_file_that_was_cut_short_is_never_taken_for_another_ramp():
    ramp = Ramp((0, 1, 12), 25, 20_000, "all", start=-1)
    await keep(Profile(GAMES), lambda: ramp)
    assert load() == ramp
    whole = file().read_text().rstrip()
    for length in range(len(whole)):
        file(whole[:length])
        with pytest.raises(Problem):
            load()


async def test_a_guest_neither_sees_nor_changes_the_hosts_ramp():
    file("bets = [1, 9]")
    guest = Profile(GAMES, Settings())
    assert kept_ramp(guest) is None
    await keep(guest, lambda: RAMP)
    assert kept_ramp().bets == (1, 9)


def test_only_a_bet_off_the_ramp_is_spoken_of():
    def words(chips):
        return " ".join(as_text(bet_rows(RAMP, *after("234"), m.Bet(chips))).split())

    assert words(40) == ""
    assert "true count +3 You bet 10 Your ramp says 40 A ramp wins only" in words(10)
    assert "risks more" in words(50)


def test_the_edge_says_which_cards_it_is_for():
    assert "+3.68%" in as_text(edge_rows(after("5" * 24, VEGAS)[0]))
    shuffling = as_text(edge_rows(after("5" * 24, Rules(penetration=0.05))[0]))
    assert "-0.33%" in shuffling and "fresh shoe" in shuffling


async def test_a_ramp_may_sit_out_and_raise_early_and_an_edit_to_its_file_is_never_lost(surveyed):
    async with page() as you:
        await you.press("left @bet-1 right")
        assert kept_ramp() == Ramp((0, 1, 1, 2, 2, 4, 8, 12), start=-2)
        file("bets = [1, 7]\nbankroll = 500")
        await you.press("@bankroll right")
        assert kept_ramp() == Ramp((1, 7), bankroll=750)
        file("bets = [1, 9]")
        await you.press("u")
        assert kept_ramp() == Ramp((1, 9))
        file("bets = [1, 9")
        await you.press("right")
        assert file().read_text() == "bets = [1, 9" and "cannot be read" in you.sees


async def test_a_broken_file_is_told_at_the_table_and_in_the_statistics():
    file("bets = [1, 2]\nunits = 25")
    async with at(card_room("blackjack")) as you:
        assert "Your ramp's file cannot be read" in you.sees
        await you.press("g")
        assert "“units”" in you.sees
    paizhuo('play blackjack --name x --json --deck "Ts 9h Td 9d"', "bet 1", "s")
    assert "“units”" in paizhuo("stats blackjack --save x").out
