"""The duel's table: a hand at each edge, and between them the three turns of a round."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import cos, pi
from typing import NamedTuple

from msgspec.structs import replace
from textual.geometry import Offset, Region

from rules.duel import events as e
from rules.duel.cards import HAND, REVERSE
from rules.duel.rounds import TURNS, WINS_NEEDED, Round, round_winner
from rules.duel.view import View
from rules.game import Beat, Event
from tui.games.duel import _, narration
from tui.games.duel.cards import draw_card, numerals
from tui.games.duel.plan import Half, Plan
from tui.games.duel.sides import Duellist, chooser, duellists, on_show, role_name
from tui.paint import cards
from tui.paint.animation import Frame
from tui.paint.canvas import Canvas
from tui.paint.felt import Felt
from tui.paint.look import mix
from tui.paint.rail import draw_rail
from tui.text.layout import clip, width
from tui.text.seating import Seating

SECONDS: dict[type[Event], float] = {e.CardPlayed: 0.35, e.CardsShown: 0.7, e.MatchEnded: 1.2}
# A Reverse takes this much longer to show, while the round turns over.
SOMERSAULT = 1.3
# The cards lie still for this share of the time before they turn, and again before the round does.
SUSPENSE = 0.3


class Scene(NamedTuple):
    """A moment of a frame. Sums, hands and the band wait for the cards that change them to be seen."""

    view: View
    seating: Seating
    # The cards that are turning over, the host's first, and how far they are.
    turning: tuple[str, str] | None = None
    turned: float = 0.0
    # The arena's height as a share of its own, as it turns upside down; and whether low wins on this face.
    upright: float = 1.0
    low_wins: bool | None = None

    @classmethod
    def of(cls, frame: Frame[View]) -> "Scene":
        event, before = frame.event, frame.before or frame.view
        if isinstance(event, e.MatchEnded):
            # The last round is read first.
            return cls(before, frame.seating)
        if not isinstance(event, e.CardsShown):
            return cls(frame.view, frame.seating)
        showing = SECONDS[e.CardsShown]
        spent = frame.progress * _seconds(event)
        if spent < showing:
            return cls(before, frame.seating, (event.host, event.guest), _after_pause(spent / showing))
        if not _reverses(event):
            return cls(frame.view, frame.seating)
        facing = cos(pi * _after_pause((spent - showing) / SOMERSAULT))
        low_wins = (before if facing > 0 else frame.view).current.low_wins
        return cls(frame.view, frame.seating, upright=abs(facing), low_wins=low_wins)

    @property
    def round(self) -> Round:
        return on_show(self.view, self.seating)

    @property
    def low(self) -> bool:
        return self.round.low_wins if self.low_wins is None else self.low_wins


def _after_pause(progress: float) -> float:
    return max(progress - SUSPENSE, 0) / (1 - SUSPENSE)


def _reverses(event: Event) -> bool:
    return isinstance(event, e.CardsShown) and (event.host == REVERSE) != (event.guest == REVERSE)


def _seconds(event: Event) -> float:
    return SECONDS.get(type(event), 0.0) + SOMERSAULT * _reverses(event)


@dataclass(frozen=True)
class DuelFelt(Felt[View]):
    #: The card that the arrows have raised from the near hand, and what a click on one does.
    cursor: str | None = None
    pick: Callable[[str], object] | None = None

    def seconds(self, beat: Beat[View]) -> float:
        return _seconds(beat.event)

    def paint(self, canvas: Canvas, frame: Frame[View]) -> None:
        plan, scene = Plan.of(draw_rail(canvas)), Scene.of(frame)
        near, far = duellists(scene.view, scene.seating)
        landing = frame.event if isinstance(frame.event, e.CardPlayed) else None
        if scene.low:
            canvas.fill(plan.arena, _reversed_cloth(canvas))
        for who, half in (far, plan.far), (near, plan.near):
            _draw_name(canvas, half.name, scene, who)
            _draw_sum(canvas, half.sum, scene, who)
            _draw_turns(canvas, half, scene, who, landed=not landing or landing.seat != who.side.seat)
        _draw_band(canvas, plan.band, scene)
        _squash(canvas, plan.arena, scene.upright)
        _draw_hand(canvas, plan.far, far)
        _draw_hand(canvas, plan.near, near, self.cursor, self.pick)
        if landing and scene.round.winner is None:
            half = plan.near if landing.seat == near.side.seat else plan.far
            # A card that is not ours leaves from the middle of its hand, whichever it is.
            start = half.hand[HAND.index(landing.card) if landing.card else len(HAND) // 2]
            place = half.turns[len(scene.round.host)]
            cards.draw_back(canvas, cards.flying(start.offset, place, frame.progress))


def _reversed_cloth(canvas: Canvas) -> str:
    return mix(canvas.tones.ground, "#a02c8c", 0.36)


def _draw_hand(
    canvas: Canvas,
    half: Half,
    who: Duellist,
    cursor: str | None = None,
    pick: Callable[[str], object] | None = None,
) -> None:
    for card in dict.fromkeys(HAND):
        first = HAND.index(card)
        places = half.hand[first : first + HAND.count(card)]
        held = places[: who.side.hand.count(card)]
        if not held:
            _draw_spent(canvas, places[0], card)
            continue
        raised, pile = card == cursor, held[0].union(held[-1])
        for place in held:
            draw_card(
                canvas, place.translate(Offset(0, -raised)), card, covered=place != held[-1], lit=raised
            )
        if raised:
            canvas.put(pile.x + pile.width // 2, pile.bottom - 1, "▲", canvas.tones.accent, style="bold")
        if pick:
            canvas.on_click(pile.grow((raised, 0, 0, 0)), partial(pick, card))


def _draw_spent(canvas: Canvas, place: Region, card: str) -> None:
    """Where cards are drawn in lines, an outline would pass for one."""
    if not canvas.look.plain:
        cards.draw_slot(canvas, place)
    mark = "·" if canvas.look.plain else card
    canvas.put(place.x + place.width // 2, place.y + place.height // 2, mark, canvas.tones.line)


def _draw_turns(canvas: Canvas, half: Half, scene: Scene, who: Duellist, *, landed: bool) -> None:
    shown = who.cards(scene.round)
    for turn, place in enumerate(half.turns):
        if turn < len(shown):
            draw_card(canvas, place, shown[turn])
        elif turn == len(shown) and scene.turning:
            face = partial(draw_card, canvas, place, scene.turning[who.role == "guest"])
            cards.draw_turning(canvas, place, scene.turned, face)
        elif turn == len(shown) and who.side.down and landed:
            cards.draw_back(canvas, place)
        elif turn == len(shown) and not who.side.down:
            canvas.box(place, canvas.tones.accent)
            canvas.put(place.x + place.width // 2, place.y + place.height // 2, "?", canvas.tones.accent)
        else:
            cards.draw_slot(canvas, place)


def _draw_name(canvas: Canvas, area: Region, scene: Scene, who: Duellist) -> None:
    tones, middle, y = canvas.tones, area.x + area.width // 2, area.y + area.height // 2 - 1
    if who == chooser(scene.view, scene.seating) and not who.you:
        name = f"▶ {clip(who.name, area.width - 3)} "
        canvas.lit(middle - width(name) // 2, y, name)
    else:
        canvas.centre(middle, y, clip(who.name, area.width), style="bold")
    canvas.centre(middle, y + 1, role_name(who.role), tones.dim)
    for win in range(WINS_NEEDED):
        sign, ink = ("●", tones.accent) if win < who.wins else ("○", tones.dim)
        canvas.put(middle - 1 + 2 * win, y + 2, sign, ink)
    if who.side.down and scene.round.winner:
        # Its place is still taken by the last round.
        canvas.centre(middle, y + 3, _("card ready"), tones.dim)


def _draw_sum(canvas: Canvas, area: Region, scene: Scene, who: Duellist) -> None:
    tones, played, middle = canvas.tones, scene.round, area.x + area.width // 2
    leader = round_winner(scene.view.rules.ties, replace(played, low_wins=scene.low))
    ahead = bool(played.host) and leader == who.role
    ink = tones.accent if ahead else tones.dim
    y = area.y + area.height // 2
    if canvas.look.plain:
        canvas.centre(middle, y, _("Sum {sum}").format(sum=who.sum(played)), ink, style="bold")
        below = y + 1
    else:
        picture = numerals(who.sum(played), ink, large=area.height > cards.SMALL.height)
        below = y + 2
        canvas.pixels(middle - len(picture[0]) // 2, below - (len(picture) + 1) // 2, picture)
    if ahead:
        word = _("wins") if played.winner else _("ahead")
        # In ASCII the arrow is a "v", and "v wins" would read as a key.
        arrow = "" if canvas.look.plain else "▼ " if scene.low else "▲ "
        canvas.centre(middle, below, arrow + word, ink, style="bold")


def _draw_band(canvas: Canvas, band: Region, scene: Scene) -> None:
    """Which way up the round is, until its result covers that."""
    tones, view, middle = canvas.tones, scene.view, band.x + band.width // 2
    canvas.fill(band, tones.deep, "─" if canvas.look.plain else " ", tones.line)
    if scene.round.winner:
        _draw_result(canvas, band, scene)
        return
    reach = min(band.width // 2 - 1, 42)
    turn = min(len(scene.round.host) + (scene.low_wins is None), TURNS)
    left, right = _("Round {round}").format(round=view.round), _("Turn {turn}/3").format(turn=turn)
    canvas.put(middle - reach, band.y, f" {left} ", tones.dim)
    canvas.right(middle + reach, band.y, f" {right} ", tones.dim)
    arrows, way = ("▼ ▼", _("LOW WINS")) if scene.low else ("▲ ▲", _("HIGH WINS"))
    words = f"  {arrows}  {way}  {arrows}  "
    if scene.low:
        canvas.lit(middle - width(words) // 2, band.y, words)
    else:
        canvas.centre(middle, band.y, words, tones.accent, style="bold")


def _draw_result(canvas: Canvas, band: Region, scene: Scene) -> None:
    """A match that a person at this keyboard has won lights the whole band."""
    view, middle = scene.view, band.x + band.width // 2
    result = (narration.match_result if view.winner else narration.round_result)(view, scene.seating)
    words = clip(f" {result.text} ", band.width)
    if any(
        who.side.seat in scene.seating.here and who.role == view.winner
        for who in duellists(view, scene.seating)
    ):
        canvas.lit(band.x, band.y, " " * band.width)
        canvas.lit(middle - width(words) // 2, band.y, words)
    else:
        canvas.centre(middle, band.y, words, canvas.tones[result.tone], style="bold")


def _squash(canvas: Canvas, area: Region, share: float) -> None:
    """Tilts what is painted about its middle row, until at 0 it is seen edge on."""
    if share == 1:
        return
    columns, reach = slice(area.x, area.right), area.height // 2
    painted = [row[columns] for row in canvas.cells[area.y : area.bottom]]
    canvas.fill(area, canvas.tones.deep)
    tilted = round(reach * share)
    for offset in range(-tilted, tilted + 1):
        source = round(offset * reach / max(tilted, 1))
        canvas.cells[area.y + reach + offset][columns] = painted[reach + source]
