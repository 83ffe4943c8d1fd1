from itertools import combinations, pairwise

import pytest
from msgspec.structs import replace
from textual.geometry import Region, Size

from rules.cards import unpile
from rules.game import HUMAN, Player, Reseated
from rules.moves import parse_move
from rules.zhajinhua import events as e
from rules.zhajinhua.game import GAME
from rules.zhajinhua.house_rules import Rules
from rules.zhajinhua.moves import Deal
from saves.settings import Settings
from tests.tui.driving import LANGUAGES
from tests.tui.games.zhajinhua.staged import text_of
from tui.games.zhajinhua import labels, narration
from tui.games.zhajinhua.plan import lay_table
from tui.games.zhajinhua.plugin import PLUGIN
from tui.games.zhajinhua.scenes import draw_centre
from tui.paint.animation import Frame
from tui.paint.canvas import Canvas
from tui.paint.look import look_for
from tui.text.ascii import TO_ASCII
from tui.text.language import set_language


@pytest.mark.parametrize("count", range(2, 7))
def test_no_two_seats_overlap_on_any_felt(count):
    for size in (
        Size(w, h) for w in (80, 81, 82, 90, 93, 94, 99, 115, 141, 142, 256) for h in (*range(16, 54), 76)
    ):
        plan = lay_table(size, count, 1)
        parts = [(seat, part) for seat, spot in plan.spots.items() for part in spot[:3]]
        parts.append((0, plan.centre.shrink((0, 0, 1, 0))))
        assert all(size.region.contains_region(part) for _, part in parts), size
        assert not any(a.overlaps(b) for (_, a), (_, b) in combinations(parts, 2)), size


@pytest.mark.parametrize("size", [(80, 16), (100, 22), (99, 41), (200, 60)])
@pytest.mark.parametrize("pot", [2, 99, 1_999])
def test_the_pots_chips_touch_its_label_and_no_seat(size, pot):
    players = (Player(HUMAN), *[Player("bold")] * 5)
    state, _ = GAME.step(GAME.restore(GAME.start(Rules(), players, "pot", ())), 1, Deal())
    look, plan = look_for(Settings(), "red", False), lay_table(Size(*size), 6, 1)
    canvas = Canvas(*size, look, look.felt)
    draw_centre(canvas, plan, replace(GAME.view(state, 1), pot=pot), PLUGIN.seating(players))

    def where(wanted):
        rows = enumerate(canvas.cells)
        return [Region(x, y, 1, 1) for y, row in rows for x, cell in enumerate(row) if wanted(cell)]

    chips = where(lambda cell: cell[0] == "▄")
    label = Region.from_union(where(lambda cell: cell[2] == look.felt.deep))
    assert any(label.grow((1, 2, 0, 2)).overlaps(chip) for chip in chips)
    assert not any(part.overlaps(chip) for spot in plan.spots.values() for part in spot[:3] for chip in chips)


def eventful_game(players):
    """A game with every kind of event in it, as seat 1 sees it. Seat 1 is dealt three aces."""
    deck = unpile("As 2s 3s 4s 5s 6s Ah 7h 8h 9h Th Jh Ad 9c Jc Qc Kc 2c")
    rules = Rules(ante=100_000, chips=1_000_000, laps=3)
    scripts = {
        rules: "deal" + ",call" * 18 + ",deal,look,fold,call,call,call,call,call,compare 4,raise 2",
        replace(rules, bonus=True, chips=100_000): "deal,all-in,end",
        replace(rules, chips=100_000): "deal,all-in,rename 小梅,sit-out 2,sit-in 2,leave 3,add bold,deal",
        replace(rules, chips=100_000, a23="none"): "deal" + ",fold" * 5 + ",rebuy",
        replace(rules, bonus=True): "deal,call" + ",fold" * 5,
    }
    for table_rules, script in scripts.items():
        state = GAME.restore(GAME.start(table_rules, players, "felt", deck))
        for typed in script.split(","):
            after, events = GAME.step(state, GAME.to_move(state)[0], parse_move(typed, GAME.moves))
            yield from GAME.beats(state, events, 1)
            state = after


@pytest.mark.parametrize(("language", "ascii"), list(zip(LANGUAGES, (True, False, False), strict=True)))
def test_a_whole_game_is_painted_and_told_with_every_stack_in_sight(language, ascii):
    set_language(language)
    players = (Player(HUMAN, "[/]阿明" * 40), *[Player("bold")] * 5)
    told = list(eventful_game(players))
    assert {type(beat.event) for beat in told} == {*GAME.events, Reseated} - {e.ChairAdded}
    seating, look = PLUGIN.seating(players), look_for(Settings(ascii=ascii), "red", False)
    felt = PLUGIN.felt()
    told = [beat for beat in told if not isinstance(beat.event, Reseated)]

    def painted(frame):
        canvas = Canvas(80, 16, look, look.felt)
        felt.paint(canvas, frame)
        return text_of(canvas)

    for before, beat in pairwise(told):
        if isinstance(beat.event, e.Dealt) and beat.view.hand > 1:
            continue
        still = painted(Frame(beat.view, seating))
        moving = painted(Frame(beat.view, seating, beat.event, before.view, 0.7))
        said = " ".join(
            row.text
            for row in (
                *PLUGIN.narration.narrate(*beat, seating),
                *PLUGIN.narration.describe(beat.view, seating),
            )
        )
        assert all(f" {place.chips:,} " in still for place in beat.view.seats if place.status != "empty")
        if beat.view.turn:
            assert narration.stake_and_lap(beat.view) in still
            unknown = [place for place in beat.view.seats if not (place.cards or place.beaten_by)]
            assert all(labels.status_name(place.status) in still for place in unknown)
        if ascii:
            assert set(moving.translate(TO_ASCII)) <= {*map(chr, range(128)), *"阿明"}
        else:
            assert not any(char.islower() for char in moving + said)
