"""The Zha Jin Hua table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rules.game import NOBODY, Beat, Event, Reseated, Seat
from rules.zhajinhua import events as e
from rules.zhajinhua.view import View
from tui.games.zhajinhua import narration, scenes, seat_art
from tui.games.zhajinhua.board import Board, draw_board
from tui.games.zhajinhua.plan import draw_table, lay_table
from tui.paint.animation import Frame
from tui.paint.canvas import Canvas
from tui.paint.felt import Felt

SECONDS: dict[type[Event], float] = {
    e.Anted: 0.4,
    e.Dealt: 0.12,
    e.Looked: 0.6,
    e.Called: 0.6,
    e.Raised: 0.85,
    e.Folded: 0.5,
    e.Compared: 2.4,
    e.WentAllIn: 2.2,
    e.Showdown: 1.1,
    e.Shown: 0.6,
    e.PotWon: 0.9,
    e.BonusPaid: 0.8,
    e.GameEnded: 2.5,
}
_MOVES = (e.Looked, e.Called, e.Raised, e.Folded, e.Compared, e.WentAllIn)


@dataclass(frozen=True)
class ZhaJinHuaFelt(Felt[View]):
    PANEL_BELOW = 4

    #: At a shared table: who last had the keyboard and so sits nearest, and who is being waited for.
    near: Seat | None = None
    cover: Seat | None = None
    #: The rival picked for a compare, and what a click on a seat does.
    aim: Seat | None = None
    on_seat: Callable[[Seat], object] | None = None
    #: The scoreboard, if it lies over the cards.
    board: Board | None = None

    def seconds(self, beat: Beat[View]) -> float:
        if isinstance(beat.event, Reseated):  # The last hand stays in sight while its player gets up.
            was, now = (
                [player.kind for player in each].count(NOBODY) for each in (beat.event.was, beat.event.now)
            )
            return 1.5 * (now > was)
        return SECONDS.get(type(beat.event), 0.0)

    def paint(self, canvas: Canvas, frame: Frame[View]) -> None:
        if isinstance(frame.event, Reseated) and frame.before:
            frame = Frame(frame.before, frame.seating)
        seating, event = frame.seating, frame.event
        near = self.near or seating.viewer or next(iter(seating.people), 1)
        plan = lay_table(canvas.area.size, len(frame.view.seats), near)
        draw_table(canvas, plan.table)
        if self.board:
            draw_board(canvas, plan.table, _so_far(frame), seating, self.board)
            return
        if self.cover and event is None and frame.view.turn in (self.cover, None):
            scenes.draw_cover(canvas, plan, seating, self.cover)
            return
        view = _so_far(frame)
        if not isinstance(event, e.WentAllIn | e.Showdown | e.BonusPaid):
            scenes.draw_centre(canvas, plan, view, seating.brief())
        lit = event.seat if isinstance(event, _MOVES) else self.aim or view.turn
        on_stage = (event.seat, event.against) if isinstance(event, e.Compared) else ()
        addressed = narration.as_objects(seating.brief())
        for place in (place for place in view.seats if place.status != "empty"):
            spot = plan.spots[place.seat]
            if place.seat not in on_stage:
                seat_art.draw_hand(canvas, spot, frame._replace(view=view), place)
            name, dealer = seating.name(place.seat), place.seat == view.dealer
            seat_art.draw_plate(canvas, spot, place, name, lit=place.seat == lit, dealer=dealer)
            # A hand is named once its cards have turned.
            told = frame.before if frame.before and isinstance(event, e.Looked | e.Shown) else view
            seat_art.draw_tag(canvas, spot, told, told.seats[place.seat - 1], addressed)
            if self.on_seat:
                canvas.on_click(spot.plate.union(spot.tag), partial(self.on_seat, place.seat))
        for seat in (place.seat for place in view.seats if place.status == "empty" and seating.presence):
            plate = plan.spots[seat].plate
            canvas.centre(
                plan.spots[seat].middle.x,
                plate.y,
                f" {seat} {seating.name(seat)} ",
                canvas.look.room.dim,
                canvas.look.button,
            )
        if self.aim:
            seat_art.draw_aim(canvas, plan.spots[self.aim])
        scenes.draw_event(canvas, plan, frame)


def _so_far(frame: Frame[View]) -> View:
    """Chips count when they land, and nothing gives a compare away before its verdict."""
    landing = e.Called | e.Raised | e.Compared | e.WentAllIn | e.PotWon | e.BonusPaid
    early = isinstance(frame.event, landing) and frame.progress < scenes.VERDICT
    return frame.before if early and frame.before else frame.view
