"""Several seats and spots, at one keyboard."""

import asyncio
import re
from itertools import combinations, product

import pytest
from msgspec.structs import replace
from textual.geometry import Size

from rules.blackjack.game import GAME
from rules.blackjack.hands import Hand
from saves.settings import Settings
from tests.rules.blackjack.seated import greedy_round, seated, tried
from tests.store import STORE
from tests.tui.driving import LANGUAGES, at, card_room, paizhuo
from tests.tui.games.blackjack.looking import felt_of, panel_of, view_of
from tui.games.blackjack import full_table
from tui.games.blackjack.plugin import PLUGIN
from tui.live.sitting import DOUBLE_TAP
from tui.paint.animation import Frame
from tui.paint.canvas import Canvas
from tui.paint.look import look_for
from tui.text.layout import width

FIVE = "human:Mei,basic,human:Jun,counter,perfect"
TENS = " ".join(rank + suit for rank in "TJQK" for suit in "shdc" * 5)
LOOK = look_for(Settings(), "green", False)
# A terminal of 80x24, two phones upright and one on its side, and a terminal of 140x45.
FELTS = Size(54, 20), Size(52, 28), Size(44, 21), Size(68, 19), Size(99, 41)


@pytest.mark.parametrize(("deck", "spots"), [("", 1), ("", 3), (TENS, 1), (TENS, 3)], ids=range(4))
def test_every_hand_has_a_place_of_its_own_on_the_felt(deck, spots):
    for state in list(greedy_round(seated(FIVE, deck), spots))[::-4]:
        view = GAME.view(state, 1)
        for size in FELTS:
            canvas = Canvas(*size, LOOK, LOOK.felt)
            _plan, seats = full_table.lay_out(canvas, canvas.area, view, ())
            areas = []
            for column, place in zip(seats, view.seats, strict=True):
                shown = range(column.first, column.first + len(column.lies))
                assert len(shown) == len(place.hands) or (size.height < 20 and place.active in shown)
                areas += [(id(lie), area) for lie in column.lies for area in (lie.label, *lie.places)]
            assert all(canvas.area.contains_region(area) for _lie, area in areas)
            assert not any(one != other and a.overlaps(b) for (one, a), (other, b) in combinations(areas, 2))


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize(("seats", "hands"), [(1, 4), (3, 1), (3, 2), (3, 4), (5, 1), (5, 12)])
def test_ranks_never_run_together(seats, hands, plain):
    state = seated(",".join(["human"] + ["basic"] * (seats - 1)))
    view, seating = GAME.view(tried(state, "bet 1")[0], 1), PLUGIN.seating(state.players)
    look = look_for(Settings(ascii=plain), "green", False)
    for held, size in product(("2s 6h Th", "Ts Th 6d", "2s Th 6d 2h Tc", "6s 2h 2d 6c Ts"), FELTS):
        laid = (Hand(cards=tuple(held.split()), bet=1),) * hands
        places = tuple(replace(place, hands=laid, active=0) for place in view.seats)
        canvas = Canvas(*size, look, look.felt)
        PLUGIN.felt().paint(canvas, Frame(replace(view, seats=places, hands=laid), seating))
        felt = "\n".join("".join(cell[0] for cell in row) for row in canvas.cells)
        assert "♥" in felt or re.search(r"[26] T|T 6|6 10|10 6", felt), felt
        assert not re.search("[26]10|10[26]|1010|[26T]T|T[26]", felt), felt


def test_every_moment_of_a_round_can_be_painted_and_told():
    state = seated(FIVE, "8s 2h As 8d 9c 3s Ad 8h 3d Kd 8c 4c 9s 5d")
    seating, felt, told = PLUGIN.seating(state.players), PLUGIN.felt(), []
    moves = "bet 10 25, sit-out, bet 1, bet 2, bet 3 4, insure" + ", decline" * 5 + ", split, double"
    for move in [*moves.split(", "), *["stand"] * 9]:
        if state.phase == "between" and state.number:
            break
        before, (after, events) = GAME.view(state, None), tried(state, move)
        for beat in GAME.beats(state, events, None):
            felt.paint(Canvas(54, 20, LOOK, LOOK.felt), Frame(beat.view, seating, beat.event, before, 0.4))
            before, told = beat.view, told + [row.text for row in PLUGIN.narrate(beat, seating)]
        state = after
    assert told[:3] == ["Round 1", "Mei bets 10 + 25.", "Jun sits out."]
    assert {"Mei insures for 5.", "Mei's insurance loses 5.", "Mei doubles to 20."} <= {*told}
    assert state.phase == "between" and told[-1].startswith("Mei ") and not any("You" in row for row in told)


async def test_two_people_at_one_keyboard_bet_and_play_in_turn():
    deck = "Ts 9s 8s 7h Td 9d Th Kh"
    async with at(card_room(f'blackjack --players human:Mei,basic,human:Jun --deck "{deck}"')) as you:
        assert "Mei: Place your bet." in you.sees
        await you.press("2 5 enter enter")
        assert "Jun: Place your bet." in you.sees and "Bet 10" in you.sees
        await asyncio.sleep(DOUBLE_TAP)
        await you.press("4 0 enter")
        assert "Mei: Your move, with 20." in you.sees and "▶Mei" in felt_of(you)
        await you.press("s")
        assert "Jun: Your move, with 18." in you.sees and "▶Jun" in felt_of(you)
        await asyncio.sleep(DOUBLE_TAP)
        await you.press("s")
        assert all(words in felt_of(you) for words in ("The dealer has 17.", "Win +25", "Win +40", "1,040"))
        assert "Bet 25" in you.sees


async def test_spots_are_added_typed_and_bet_again():
    async with at(card_room('blackjack --deck "Ts Td Tc 7h Js Jd Jc Kh"')) as you:
        await you.press("x 2 5 x 7 tab up")
        assert "Bet [20]+25+7" in you.sees
        await you.press("enter s s s")
        assert "You win 52." in felt_of(you) and "Bet [20]+25+7" in you.sees
        await you.press("tab backspace backspace backspace")
        assert "Bet [20]+7" in you.sees
        await you.press("x x")
        assert "Bet 20 " in you.sees
        await you.press("space")
        assert view_of(you).last_bets == (20, 25, 7)


async def test_the_spots_offered_are_those_that_the_chips_cover():
    table = 'blackjack --rule chips=45 --rule min_bet=15 --deck "Ts Td Kh 7s Jd Qh"'
    async with at(card_room(table)) as you:
        assert "Type 15 to 45" in you.sees
        await you.press("up x enter s s")
        assert view_of(you).chips == 20 and "Bet 20 " in you.sees and "Same bet" not in you.sees


async def test_one_enter_too_many_on_starting_again_places_no_bet():
    async with at(card_room('blackjack --rule chips=10 --deck "Ts Kh 7s Qh"')) as you:
        await you.press("enter s")
        you.strike("enter")
        you.strike("enter")
        await you.settle()
        assert (view_of(you).phase, view_of(you).round, view_of(you).chips) == ("between", 1, 10)


async def test_sitting_out_lets_the_bots_play_one_round():
    async with at(card_room('blackjack --players human,basic --deck "Ts 7h Td Kh"')) as you:
        await you.press("o")
        assert "sits out" in felt_of(you) and "You sit out." in panel_of(you)
        assert (view_of(you).round, view_of(you).chips, view_of(you).seats[1].chips) == (1, 1000, 1001)
        assert "Place your bet." in you.sees


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_buttons_fit_however_large_the_bets(language):
    table = "blackjack --players human,basic --rule chips=1000000 --rule max_bet=1000000 --rule peek=false"
    async with at(card_room(f'{table} --deck "Ts Td Tc Th 7h Js Jd Jc Jh Kh"', language)) as you:
        await you.press("2 0 0 0 0 0 x x enter s s s")
        buttons = you.lines[-2].rstrip()
        assert "200,000+200,000" in buttons and width(buttons) < 80
        assert buttons.endswith(you.screen.foot.action_for("o").label)


async def test_the_form_adds_seats_and_shows_none_until_then():
    async with at(card_room()) as you:
        await you.press("@blackjack enter")
        assert "Seat 1" not in you.sees
        await you.press("@players right right @seat-3 right s")
        assert [player.kind for player in you.screen.sitting.info.players] == ["human", "basic", "human"]


def test_plain_mode_speaks_for_the_seat_to_move():
    table = 'play blackjack --players human,basic,human --deck "2s 3s 4s 5s 6h 2d Td 4d 5d 7h" --json'
    first, second, third = paizhuo(table, "bet 10 25", "下注 5").lines
    assert (first["seat"], first["legal"]) == (1, ["bet 1..1000", "sit-out"])
    assert (second["seat"], second["view"]["chips"], second["view"]["hands"]) == (3, 1000, [])
    assert (third["seat"], third["view"]["chips"]) == (1, 965)
    assert [hand["total"] for hand in third["view"]["hands"]] == [4, 13]


def test_a_full_table_is_resumed_in_mid_bet_listed_and_exported():
    deck = "Ts 9s 8s 7h Td 9d Th Kh"
    paizhuo(
        f'play blackjack --players human:Mei,basic,human:Jun --name table --deck "{deck}" --plain', "bet 25"
    )
    assert "in round 1, 3 players" in paizhuo("saves").out
    out = paizhuo("resume table --plain", "bet 40", "stand", "stand").out
    assert "Mei has 25 on the table.\nSteady has 1,000 chips.\nChips 1,000\nJun: Place your bet." in out
    assert "Steady: 9♠ 9♦, 18. (bet 1)" in out
    assert "- Steady wins 1.\n- Mei wins 25.\n- Jun wins 40." in paizhuo("export table").out


def test_many_rounds_at_a_full_table_are_kept_through_their_chapters():
    lines = paizhuo(
        f"play blackjack --players {FIVE} --name long --seed 1 --json",
        *["bet 5 5", "sit-out", "decline", "decline", *["stand"] * 2] * 12,
    ).lines
    resumed = paizhuo("resume long --json").lines[0]
    assert (
        STORE.find("long").chapters > 1
        and resumed["view"]["seats"][0]["chips"] == lines[-1]["view"]["seats"][0]["chips"]
    )


async def test_a_round_at_a_full_table_is_replayed_and_tried_again():
    async with at(
        card_room('blackjack --players basic,human,basic --deck "9s Ts 8s 7h 9d 6d Th Kh 4c"')
    ) as you:
        await you.press("enter s y")
        assert "▶You" in felt_of(you) and "▶16" in felt_of(you)
        await you.press("enter r")
        assert "You surrender. You lose 5." in felt_of(you) and felt_of(you).count("Win +1") == 2


async def test_a_soft_hand_that_waits_among_several_spots_is_still_called_soft():
    table = "blackjack --players human,basic,basic,basic --deck 'Ts As 9s 9h 9c 6d 9d 7d Tc Th Td 8h'"
    async with at(card_room(table)) as you:
        await you.press("x enter")
        assert "soft 18" in felt_of(you)
