"""A finished match, turn by turn: where chances were given away, and where it was only luck."""

from functools import partial

from textual import work
from textual.binding import Binding
from textual.geometry import Region
from textual.widget import Widget

from rules.duel import coach
from rules.duel.rounds import ROUNDS, TURNS
from rules.duel.view import View
from tui.games.duel import _, narration
from tui.games.duel.cards import draw_token
from tui.games.duel.chances import change, finer_chance
from tui.games.duel.sides import duellists
from tui.paint.canvas import Canvas
from tui.paint.rail import draw_rail
from tui.screens.page import Page
from tui.text.common_help import page_help
from tui.text.language import N_
from tui.text.layout import Row, Tone, clip, lay_out
from tui.text.seating import Seating
from tui.widgets.canvas_view import CanvasView

WIDTH = 76
# Columns, from the left of the sheet: the cards' middles, the bar's, and where each figure ends.
_MINE, _THEIRS, _BAR, _VALUE, _FIGURES, _REMARK = 7, 14, 25, 39, (47, 55, 63), 65
_BAR_REACH = 6
_PARTS = N_("Gave: this side's mistakes. Got: the other's. Luck: how the two cards met.")


def remark(turn: coach.Swing) -> tuple[str, Tone]:
    """The main thing to say about a turn. A mistake is named even where it paid off."""
    if turn.i_gave:
        return _("{card} was best").format(card=turn.best), "bad"
    if turn.they_gave and turn.after >= turn.before and turn.they_gave >= turn.luck:
        return _("Their slip"), "good"
    if turn.after < turn.before:
        return _("Unlucky"), "ink"
    if turn.after > turn.before:
        return _("Lucky"), "ink"
    return (_("Decided"), "dim") if abs(turn.before) == 1 else (_("Sound"), "dim")


def summary(review: coach.Review) -> str:
    if review.i_gave:
        worst = max(review.turns, key=lambda turn: turn.i_gave)
        text = _("Costliest: the {card} in round {round}, turn {turn}. The {best} was {cost} better.")
        return text.format(
            card=narration.card_name(worst.mine),
            round=worst.round,
            turn=worst.turn,
            best=narration.card_name(worst.best),
            cost=change(worst.i_gave),
        )
    if review.after < review.before:
        return _("Nothing was given away: every card was sound, and the rest was bad luck.")
    return _("Nothing was given away: every card was sound.")


class ReviewPage(Page):
    BINDINGS = [
        Binding("right,left,tab", "swap", N_("Other side"), key_display="←→"),
        Binding("v,enter,q", "back", show=False),
    ]
    TRANSLATE = _

    def __init__(self, view: View, seating: Seating) -> None:
        super().__init__()
        self._view, self._seating = view, seating
        self._me, self._other = duellists(view, seating)
        self._review: coach.Review | None = None
        self._sheet = CanvasView("blue")

    def body(self) -> list[Widget]:
        return [self._sheet]

    def on_mount(self) -> None:
        self._ask()

    def update(self) -> None:
        super().update()
        self._sheet.show(self._paint, self._review)

    def help(self) -> list[Row]:
        about = _("Each turn's change in the chance is split in three parts, which add up to it.")
        return page_help(
            [about, self.status().text, _(_PARTS)], {"← →": _("The same match from the other side.")}
        )

    def headline(self) -> tuple[str, str, str]:
        whose = "" if self._me.you else self._me.name
        return _("Review"), whose, narration.match_result(self._view, self._seating).text

    def status(self) -> Row:
        return Row(_("The chance is that of winning against best play. A draw is half a win."), "dim")

    def action_swap(self) -> None:
        self._me, self._other, self._review = self._other, self._me, None
        self.redraw()
        self._ask()

    @work(exclusive=True)
    async def _ask(self) -> None:
        self._review = await self.off_screen("review", partial(coach.review, self._view, self._me.role))

    def _paint(self, canvas: Canvas, review: coach.Review | None) -> None:
        room, tones = draw_rail(canvas), canvas.tones
        if review is None:
            canvas.notice(_("Going through the match…"))
            return
        turns = len(review.turns)
        # Each turn has one, two or three rows, and each round a rule above it with its result.
        step = max(min((room.height - 11) // (ROUNDS * TURNS), 3), 1)
        height = turns * step + turns // TURNS + 8
        x, y = room.x + (room.width - WIDTH) // 2, room.y + (room.height - height + 1) // 2
        self._draw_titles(canvas, x, y)
        canvas.put(x, y + 1, _("Start"), tones.dim)
        _draw_value(canvas, x, y + 1, review.before)
        y += 2
        for turn in review.turns:
            if turn.turn == 1:
                result = narration.round_result(self._view, self._seating, turn.round)
                canvas.put(x, y, "─" * WIDTH, tones.line)
                canvas.put(x + 4, y, f" {result.text} ", tones.dim)
                y += 1
            _draw_turn(canvas, Region(x, y, WIDTH, step), turn)
            y += step
        canvas.put(x, y, "─" * WIDTH, tones.line)
        canvas.put(x, y + 1, _("In all"), style="bold")
        _draw_value(canvas, x, y + 1, review.after)
        _draw_figures(canvas, x, y + 1, review)
        words = [Row(summary(review), "accent", bold=True), Row(_(_PARTS), "dim")]
        canvas.rows(Region(x, y + 3, WIDTH, 3), lay_out(words, WIDTH))

    def _draw_titles(self, canvas: Canvas, x: int, y: int) -> None:
        dim = canvas.tones.dim
        canvas.right(x + _MINE + 2, y, clip(self._me.name, _MINE + 2), dim, style="bold")
        canvas.put(x + _THEIRS - 2, y, clip(self._other.name, 12), dim, style="bold")
        titles = _("Chance"), _("Gave"), _("Got"), _("Luck")
        for end, title in zip((_VALUE, *_FIGURES), titles, strict=True):
            canvas.right(x + end, y, title, dim, style="bold")


def _draw_turn(canvas: Canvas, area: Region, turn: coach.Swing) -> None:
    x, y = area.x, area.y + (area.height - 1) // 2
    canvas.put(x, y, f"{turn.round}.{turn.turn}", canvas.tones.dim)
    for middle, card in (_MINE, turn.mine), (_THEIRS, turn.theirs):
        draw_token(canvas, x + middle, y, card, large=area.height > 2)
    _draw_value(canvas, x, y, turn.after)
    _draw_figures(canvas, x, y, turn)
    text, tone = remark(turn)
    canvas.put(x + _REMARK, y, text, canvas.tones[tone], style="bold" if turn.i_gave else "")


def _draw_value(canvas: Canvas, x: int, y: int, value: float) -> None:
    """A bar to the right of the line for a lead, and to the left for a deficit."""
    tones, length = canvas.tones, round(abs(value) * _BAR_REACH)
    canvas.put(x + _BAR - _BAR_REACH, y, f"{'·' * _BAR_REACH}│{'·' * _BAR_REACH}", tones.line)
    start, ink = (1, tones.good) if value > 0 else (-length, tones.bad)
    canvas.put(x + _BAR + start, y, "▇" * length, ink)
    canvas.right(x + _VALUE, y, finer_chance(value))


def _draw_figures(canvas: Canvas, x: int, y: int, swing: coach.Swing | coach.Review) -> None:
    tones = canvas.tones
    figures = (-swing.i_gave, tones.bad), (swing.they_gave, tones.good), (swing.luck, tones.ink)
    for end, (figure, ink) in zip(_FIGURES, figures, strict=True):
        text = ("+" if figure > 0 else "-") + change(figure) if figure else "·"
        canvas.right(x + end, y, text, ink if figure else tones.dim)
