"""The cloth: the ritual while the cards are handled, and then the spread."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import cos, pi

from textual.geometry import Region

from rules.game import Beat
from rules.tarot import events as e
from rules.tarot.deck import Face
from rules.tarot.view import View
from tui.games.tarot import _, card_names, help, narration, ngettext
from tui.games.tarot.arrangement import WHOLE_SCENE, arrange, magnified
from tui.games.tarot.cards import draw_card, own_back
from tui.games.tarot.choreography import SIDEWAYS, Cloth, Poses, glide, joined
from tui.games.tarot.layout import draw_plan, draw_spread
from tui.games.tarot.reading import NARROW, Columns, draw_excerpt, draw_large, draw_text
from tui.games.tarot.rotated_cards import Pose, draw_rotated
from tui.games.tarot.waiting_row import draw_waiting, waiting_row
from tui.paint.animation import Frame
from tui.paint.canvas import Canvas, Passage
from tui.paint.felt import Felt
from tui.paint.rail import draw_rail
from tui.text.layout import Row, dotted, heading, lay_out

# The part of a larger table that is within a reader's reach. The spread itself has all of the table.
REACH = (170, 48)
_GUIDE_WIDTH = 40
_SECONDS = {e.Shuffled: 2.4, e.Gathered: 1.2, e.DeckCut: 0.9, e.Stacked: 1.4, e.Turned: 1.5, e.Revealed: 0.5}


def laid_out(view: View) -> bool:
    """Whether the cloth shows the spread, and no longer the deck."""
    return view.stage == "laid" or len(view.drawn) == len(view.rules.positions)


@dataclass(frozen=True)
class TarotFelt(Felt[View]):
    PANEL_BELOW = 0

    #: The sizes of piles 1 and 2 while they are being chosen, and the card of the fan under the hand.
    cut: tuple[int, int] | None = None
    hand: int | None = None
    #: The place whose card is being read; with None, the last one that was turned over or added.
    chosen: int | None = None
    guide: bool = False
    #: What a click does to a card of the fan, and to one of the spread.
    on_fan: Callable[[int], object] | None = None
    on_place: Callable[[int], object] | None = None
    #: Whether the chosen card lies alone and as large as it can, in place of the spread.
    magnify: bool = False
    #: Whether the spread has the whole cloth, as it does beside the notes.
    spread_only: bool = False
    #: The reader's own keywords and notes for a card.
    own_words: Callable[[Face], list[Row]] | None = None
    watching: bool = False

    def seconds(self, beat: Beat[View]) -> float:
        if isinstance(beat.event, e.Swirled):
            return 1.0 if beat.view.swirls == 1 else 0.55
        if isinstance(beat.event, e.Drew):
            return 1.2 if laid_out(beat.view) else 0.5
        return _SECONDS.get(type(beat.event), 0.0)

    def shown(self, view: View) -> int:
        if self.chosen is not None:
            return min(self.chosen, view.size - 1)
        return view.size - 1 if view.extras else max(len(view.faces) - 1, 0)

    def paint(self, canvas: Canvas, frame: Frame[View]) -> None:
        table, view = draw_rail(canvas), frame.view
        cloth = table if table == canvas.area else table.shrink((1, 2, 1, 2))
        across, down = min(cloth.width, REACH[0]), min(cloth.height, REACH[1])
        area = Region(
            table.x + (table.width - across) // 2, table.y + (table.height - down) // 2, across, down
        )
        reading = laid_out(view) and not isinstance(frame.event, e.Drew)
        if self.spread_only and (reading or view.stage == "fresh"):
            draw_spread(canvas, cloth.shrink((0, 1, 0, 1)), view, self.shown(view), self.on_place)
            return
        if reading:
            self._paint_reading(canvas, cloth, frame)
            return
        if view.stage == "fresh":
            self._paint_welcome(canvas, cloth, view)
        else:
            self._paint_ritual(canvas, area, cloth, frame)
        if self.guide:
            lines = lay_out(help.guide(view, watching=self.watching), min(area.width, 84) - 8)
            box = Region(
                area.x + max(area.width - 84, 0) // 2 + 2, area.y, min(area.width, 84) - 4, len(lines) + 2
            )
            canvas.fill(box, canvas.tones.deep)
            canvas.box(box, canvas.tones.accent)
            canvas.rows(box.shrink((1, 2, 1, 2)), lines)

    # Before and after the ritual

    def _paint_welcome(self, canvas: Canvas, table: Region, view: View) -> None:
        spread, (plan, parts) = card_names.spread(view.rules.spread), arrange(canvas, table, view)
        draw_plan(canvas, plan, parts.left, view, None, None)
        if parts.card:
            draw_card(canvas, parts.card, None)
        invitation = _("Hold a question in mind, or write it down. An open one serves best: how, or what.")
        asked = Row(view.question) if view.question else Row(invitation, "dim")
        rows = [heading(spread.name), Row(spread.about)]
        rows += [Row(), heading(_("Question")), asked] if view.question or not self.watching else []
        if parts.stacked:
            draw_text(canvas, parts, rows)
        else:
            draw_excerpt(canvas, parts.text.shrink((1, 0, 1, 0)), rows)

    def _paint_reading(self, canvas: Canvas, table: Region, frame: Frame[View]) -> None:
        view, turning = frame.view, isinstance(frame.event, e.Revealed)
        at = len(view.faces) - 1 if turning else self.shown(view)
        if turning and frame.before and frame.progress < 0.5:
            view = frame.before
        (plan, parts), face = arrange(canvas, table, frame.view), view.face_at(at)
        large = parts.card
        if self.magnify:
            end = parts.left.right if parts.stacked else parts.text.x - 1
            large = magnified(canvas, parts.left._replace(x=table.x, width=end - table.x))
            if self.on_place:
                canvas.on_click(large, partial(self.on_place, at))
        else:
            draw_plan(canvas, plan, parts.left, view, at, self.on_place)
        # A small close-up is too narrow for its name, which is then in the text.
        named = self.magnify or large.height >= WHOLE_SCENE
        if turning:
            _draw_turning(canvas, large or plan.places[at].card, face, frame.progress)
        elif large and not (self.guide and large == parts.card):
            (draw_large if named else draw_card)(canvas, large, face)
        if self.guide:
            self._paint_guide(canvas, parts, view)
            return
        rows = self._about(view, at, parts, None if turning else face, named=named)
        draw_text(canvas, parts, rows, help.as_a_whole(view) if view.finished and not turning else ())

    def _about(self, view: View, at: int, parts: Columns, face: Face | None, *, named: bool) -> list[Row]:
        place = narration.place(view, at)
        rows = [Row(place.name, "accent", right=f"{at + 1}/{view.size}", bold=True)]
        asks = [Row(place.asks, "dim")] if place.asks else []
        if face and parts.stacked:  # Only a few lines are in sight, so the meaning comes first.
            rows[0] = rows[0]._replace(text=dotted(place.name, card_names.face_name(face)))
            own = self.own_words(face) if self.own_words else []
            return [
                *rows,
                *(row for row in narration.meaning(face, parts.text.width) if row.text),
                *asks,
                *own,
            ]
        rows += asks
        if face:
            way_up = Row(dotted(card_names.number(face.card), card_names.way_up(face)), "dim")
            rows += [Row()] if named else [Row(), heading(card_names.card_name(face.card)), way_up]
            rows += narration.meaning(face, parts.text.width)
            if self.own_words and (own := self.own_words(face)):
                rows += [Row(), *own]
        return rows

    def _paint_guide(self, canvas: Canvas, parts: Columns, view: View) -> None:
        start = parts.card.x if parts.card and not self.magnify else parts.text.x - 1
        box = Region.from_corners(start, parts.left.y, parts.text.right + 1, parts.left.bottom)
        if parts.stacked:
            box = canvas.area.shrink((1, 1, 1, 1))
        elif box.width < _GUIDE_WIDTH:
            box = box.grow((0, 0, 0, _GUIDE_WIDTH - box.width))
        canvas.fill(box, canvas.tones.deep)
        canvas.box(box, canvas.tones.line)
        canvas.passage = Passage(
            box.shrink((1, 2, 1, 2)), tuple(help.guide(view, watching=self.watching)), canvas.tones.deep
        )

    # The ritual

    def _paint_ritual(self, canvas: Canvas, area: Region, table: Region, frame: Frame[View]) -> None:
        view = frame.view
        cloth = Cloth(area.width, 2 * area.height, len(view.rules.cards))
        if isinstance(frame.event, e.Drew):
            self._paint_draw(canvas, area, table, cloth, frame, frame.event.number)
        elif frame.event:
            _draw_backs(canvas, area, self._moving(cloth, frame))
        else:
            _draw_backs(canvas, area, self._resting(cloth, view))
            if view.stage == "turned":
                draw_waiting(canvas, area, view, len(view.drawn))
                self._let_pick(canvas, area, cloth, view)
            elif view.stage == "cut" or (view.stage == "gathered" and self.cut):
                self._label_piles(canvas, area, cloth, view)

    def _parted(self, cloth: Cloth) -> list[Poses]:
        return cloth.parted([*self.cut, cloth.cards - sum(self.cut)]) if self.cut else [cloth.deck(SIDEWAYS)]

    def _resting(self, cloth: Cloth, view: View) -> Poses:
        match view.stage:
            case "swirled":
                return cloth.scatter(view, view.swirls)
            case "gathered":
                return joined(self._parted(cloth))
            case "cut":
                return joined(cloth.piles(view.piles))
            case "stacked":
                return cloth.deck(SIDEWAYS)
            case "turned":
                return sorted(cloth.fan(view.fan, self.hand), key=lambda pose: pose.lit)
        return cloth.deck()

    def _moving(self, cloth: Cloth, frame: Frame[View]) -> Poses:
        view, t = frame.view, frame.progress
        match frame.event:
            case e.Shuffled():
                return cloth.shuffling(t)
            case e.Swirled():
                # At an even speed, so that one swirl runs into the next while the key is held.
                stirred = cloth.scatter(view, view.swirls - 1 + t)
                return glide(cloth.deck(), stirred, t, 0.3) if view.swirls == 1 else stirred
            case e.Gathered():
                return glide(cloth.scatter(view, view.swirls), joined(self._parted(cloth)), t, 0.5)
            case e.DeckCut():
                return glide(joined(self._parted(cloth)), joined(cloth.piles(view.piles)), t)
            case e.Stacked():
                return cloth.stacking(view.piles, t)
        if t < 0.45:
            return cloth.deck(SIDEWAYS * (1 - t / 0.45))
        return glide(cloth.deck(), cloth.fan(view.fan), (t - 0.45) / 0.55, 0.4)

    def _paint_draw(
        self, canvas: Canvas, area: Region, table: Region, cloth: Cloth, frame: Frame[View], number: int
    ) -> None:
        """A card leaves the fan for the row. After the last, the row is laid out as the spread."""
        view, at = frame.view, len(frame.view.drawn) - 1
        t = frame.progress * (2.4 if laid_out(view) else 1)
        row = [_pose_of(card, area) for card in waiting_row(area, view)]
        fan = cloth.fan(view.fan + 1, number)
        card = fan.pop(-number)
        if t < 1:
            draw_waiting(canvas, area, view, at)
            _draw_backs(canvas, area, fan + glide([card], [row[at]], t))
            return
        plan, t = arrange(canvas, table, view).plan, (t - 1) / 1.4
        spread = [_pose_of(place.card, area) for place in plan.places]
        gone = [pose._replace(y=pose.y + 2 * table.height) for pose in fan]
        dx, dy = area.offset - table.offset
        poses = glide(fan, gone, t) + glide(row, spread, t, 0.3)
        _draw_backs(canvas, table, [pose._replace(x=pose.x + dx, y=pose.y + 2 * dy) for pose in poses])

    def _let_pick(self, canvas: Canvas, area: Region, cloth: Cloth, view: View) -> None:
        if self.hand:
            text = _("{number} of {count}").format(number=self.hand, count=view.fan)
            canvas.centre(area.x + area.width // 2, area.bottom - 1, text, canvas.tones.dim)
        if self.on_fan:
            top = area.bottom - round(15 * cloth.unit)
            spots = [cloth.fan(view.fan, n)[-n].x for n in (view.fan, 1)]
            for x in range(area.width):
                share = min(max((x - spots[0]) / ((spots[1] - spots[0]) or 1), 0), 1)
                number = view.fan - round(share * (view.fan - 1))
                canvas.on_click(Region(area.x + x, top, 1, area.bottom - top), partial(self.on_fan, number))

    def _label_piles(self, canvas: Canvas, area: Region, cloth: Cloth, view: View) -> None:
        tones, done = canvas.tones, view.stage == "cut"
        sides = ("", _("toward the reader"), _("toward the asker"))
        for at, pile in enumerate(cloth.piles(view.piles) if done else self._parted(cloth)):
            text = ngettext("Pile {number}: {count} card", "Pile {number}: {count} cards", len(pile))
            text, low = text.format(number=at + 1, count=len(pile)), pile[0]
            if done:
                x, y = area.x + int(low.x), area.y + int(low.y + low.size * 0.3) // 2 + 2
                canvas.centre(x, y, text, style="bold")
                canvas.centre(x, y + 1, sides[at], tones.dim)
            elif area.width < NARROW:
                y = area.y + int(cloth.y + 24 * cloth.unit) // 2 + at
                canvas.centre(area.x + cloth.x, y, text, style="bold")
            else:
                x = area.x + int(low.x + low.size / 2) + 3
                y = area.y + int(pile[-1].y - low.size * 0.2) // 2 + (0, -1, -2)[at] + 2 * (at == 0)
                canvas.put(canvas.put(x, y, text, style="bold") + 1, y, ("↑↓", "←→", "")[at], tones.accent)


def _draw_backs(canvas: Canvas, area: Region, poses: Poses) -> None:
    draw_rotated(canvas, area, poses, own_back(canvas))


def _draw_turning(canvas: Canvas, card: Region, face: Face | None, progress: float) -> None:
    edge = round((card.width / 2 - 1) * (1 - abs(cos(pi * progress))))
    canvas.fill(card, canvas.tones.ground)
    across = card.width > 2 * card.height
    draw_card(canvas, card.shrink((0, edge, 0, edge)), face, across=across, moving=True)


def _pose_of(card: Region, area: Region) -> Pose:
    across = card.width > 2 * card.height
    size = card.width if across else 2 * card.height
    return Pose(
        card.x - area.x + card.width // 2, 2 * (card.y - area.y) + card.height, SIDEWAYS * across, size
    )
