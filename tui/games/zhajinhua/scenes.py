"""What happens in the middle of the table: the pot, chips and cards in the air, and the big moments."""

from textual.geometry import Offset, Region

from rules.game import Seat
from rules.zhajinhua import events as e
from rules.zhajinhua.view import View
from tui.games.zhajinhua import _, labels, narration, pgettext, scores
from tui.games.zhajinhua.plan import Plan, middle_of
from tui.games.zhajinhua.seat_art import faces_of, fade
from tui.paint import cards
from tui.paint.animation import Frame
from tui.paint.canvas import Canvas
from tui.paint.chips import STACK_WIDTH, draw_chips
from tui.text.layout import Tone, clip, width, wrap
from tui.text.notation import amount
from tui.text.seating import Seating

# How far into a compare or an all-in the hands have met, and the table learns who lost.
MET, VERDICT = 0.22, 0.62


def draw_centre(canvas: Canvas, plan: Plan, view: View, seating: Seating) -> None:
    tones, (x, y) = canvas.tones, middle_of(plan.centre)
    if view.phase == "over":
        _banner(canvas, plan, _("GAME OVER"), scores.outcome(view, seating), "accent")
    elif view.winners:
        tone: Tone = "good" if set(view.winners) & set(seating.here) else "accent"
        _banner(canvas, plan, *narration.result(view, seating), tone)
    elif view.phase == "between":
        canvas.centre(x, y - 1, _("Z H A   J I N   H U A"), tones.accent, style="bold")
        canvas.centre(x, y, "♠ ♥ ♣ ♦", tones.dim)
    else:
        pot, more = _("Pot {chips}").format(chips=amount(view.pot)), narration.stake_and_lap(view)
        canvas.centre(x, y - 1, f" {pot} ", tones.accent, tones.deep, "bold")
        canvas.centre(x, y, more, tones.ink)
        _draw_pile(canvas, plan, view.pot // view.rules.ante, width(pot) + 2)


def _draw_pile(canvas: Canvas, plan: Plan, antes: int, label: int) -> None:
    """On the pot's label or, on a low table, on both sides of it. No stack is tall enough to reach a seat."""
    x, y = middle_of(plan.centre)
    above = plan.headroom > 3
    tallest = 2 * (plan.headroom - 1 if above else plan.headroom + 1) - 1
    # Small change stays on the table, or a pot of 10 would look less than one of 9.
    first, *rest = map(int, str(antes))
    heights = [*(max(digit, 3) for digit in reversed(rest)), first]
    stacks = [min(height, tallest) * 10**place for place, height in enumerate(heights) if height][-3:]
    if above:
        draw_chips(canvas, x + len(stacks) * (STACK_WIDTH + 1) // 2, y - 2, sum(stacks))
        return
    left = x - label // 2
    for right, stack in zip((left - 1, left + label + 1 + STACK_WIDTH), reversed(stacks), strict=False):
        draw_chips(canvas, right, y - 1, stack)


def _banner(canvas: Canvas, plan: Plan, title: str, more: str, tone: Tone) -> None:
    tones, (x, y) = canvas.tones, middle_of(plan.centre)
    titles, rest = wrap(title, plan.centre.width - 4), wrap(more, plan.centre.width - 4)
    columns = min(max(map(width, (*titles, *rest))) + 8, plan.centre.width)
    area = Region(x - columns // 2, y - 1, columns, len(titles) + len(rest))
    if plan.size != cards.MINI:
        area = area.grow((1, 0, 1, 0))
    canvas.fill(area, tones.deep)
    if plan.size != cards.MINI:
        canvas.box(area, tones[tone])
    for i, line in enumerate((*titles, *rest)):
        first = i < len(titles)
        canvas.centre(x, y - 1 + i, line, tones[tone] if first else tones.ink, style="bold" if first else "")


def draw_event(canvas: Canvas, plan: Plan, frame: Frame[View]) -> None:
    """Painted last, over everything else."""
    event, progress, seating = frame.event, frame.progress, frame.seating.brief()
    pot, spots = middle_of(plan.centre) - Offset(0, 1), plan.spots
    match event:
        case e.Anted(seats=seats, chips=chips):
            for seat in seats:
                _toss(canvas, spots[seat].middle, pot, chips, progress)
        case e.Dealt(seat=seat):
            area = spots[seat].places(0)[frame.view.seats[seat - 1].held - 1]
            start = pot - Offset(area.width // 2, area.height // 2)
            cards.draw_back(canvas, cards.flying(start, area, progress))
        case e.Called(seat=seat, chips=chips) | e.Raised(seat=seat, chips=chips):
            _toss(canvas, spots[seat].middle, pot, chips, progress / VERDICT)
        case e.PotWon(seat=seat, chips=chips):
            _toss(canvas, pot, spots[seat].middle, chips, progress / VERDICT)
        case e.BonusPaid(seat=seat, to=to, chips=chips, kind=kind):
            _banner(canvas, plan, _("BONUS"), labels.capital(labels.kind_name(kind)), "accent")
            _toss(canvas, spots[seat].middle, spots[to].middle, chips, progress / VERDICT)
        case e.Showdown():
            _banner(canvas, plan, _("SHOWDOWN"), _("All cards on the table"), "accent")
        case e.WentAllIn(seat=seat, chips=chips, won=won):
            news = _("{name} against the table")
            if progress >= VERDICT:
                news = _("{name} beat them all") if won else _("{name} lost")
            tone: Tone = "accent" if progress < VERDICT else "good" if won else "bad"
            _banner(canvas, plan, _("ALL IN"), news.format(name=seating.name(seat)), tone)
            _toss(canvas, spots[seat].middle, pot, chips, progress / MET)
        case e.Compared():
            _draw_compare(canvas, plan, frame, event)


def _toss(canvas: Canvas, start: Offset, end: Offset, chips: int, progress: float) -> None:
    if chips and progress < 1:
        text = f" {'●' * min(chips, 3)} {amount(chips)} "
        at = cards.flying(start, Region(*end, 1, 1), progress)
        canvas.lit(at.x - width(text) // 2, at.y, text)


def _draw_compare(canvas: Canvas, plan: Plan, frame: Frame[View], event: e.Compared) -> None:
    """The two hands leave their seats and meet in the middle. Sparks fly, and one is struck out."""
    tones, size, progress = canvas.tones, plan.size, frame.progress
    x, y = middle_of(plan.centre)
    step = min(size.width + 1, (max(plan.table.width // 2 - 16, 17) - size.width) // 2)
    half = max(size.width + 2 * step, 17)
    stage = Region(x - half - 8, y - size.height // 2 - 2, 2 * half + 17, size.height + 4)
    fade(canvas, canvas.area, 0.6, canvas.look.room.ground)
    canvas.fill(stage, tones.deep)
    canvas.box(stage, tones.accent)
    canvas.centre(x, stage.y, f" {labels.verb_name('compare')} ", tones.accent, style="bold")
    sparks = ("✦", "✧") if int(progress * 24) % 2 else ("✧", "✦")
    versus = pgettext("compare", "VS")
    canvas.centre(
        x, y, versus.join(sparks) if MET < progress < VERDICT else versus, tones.accent, style="bold"
    )
    left_first = sorted((event.seat, event.against), key=lambda seat: plan.spots[seat].middle.x)
    for seat, side in zip(left_first, (-1, 1), strict=True):
        middle = x + side * (half // 2 + 5)
        lost = progress >= VERDICT and seat == event.loser
        canvas.centre(middle, stage.y + 1, clip(frame.seating.name(seat), half), style="bold")
        # The hands lunge at each other until one gives way.
        lunge = -side * (MET < progress < VERDICT and int(progress * 24) % 2)
        areas = [Region(middle + lunge - size.width // 2 + i * step, stage.y + 2, *size) for i in (-1, 0, 1)]
        faces = faces_of(frame.view.seats[seat - 1])
        for area, home, face in zip(areas, plan.spots[seat].places(), faces, strict=True):
            cards.draw_card(canvas, cards.flying(home.offset, area, progress / MET), face)
        if lost:
            fade(canvas, areas[0].union(areas[-1]), 0.7, tones.deep)
        if progress >= VERDICT:
            word = pgettext("compare", "✗ Out") if lost else pgettext("compare", "✓ Wins")
            canvas.centre(middle, stage.bottom - 2, word, tones.bad if lost else tones.good, style="bold")


def draw_cover(canvas: Canvas, plan: Plan, seating: Seating, seat: Seat) -> None:
    """Stands in for the whole table while the keyboard changes hands."""
    size = cards.LARGE if plan.table.height >= 24 else cards.MEDIUM
    x, top = middle_of(plan.table) - Offset(0, (size.height + 4) // 2)
    for i in (-1, 0, 1):
        cards.draw_back(canvas, Region(x - size.width // 2 + i * (size.width + 1), top, *size))
    text = _("Pass the keyboard to {name}").format(name=clip(seating.name(seat), 30))
    canvas.centre(x, top + size.height + 1, text, canvas.tones.accent, style="bold")
    canvas.centre(x, top + size.height + 2, _("Everyone else, look away."), canvas.tones.dim)
