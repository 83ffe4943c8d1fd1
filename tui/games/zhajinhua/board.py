"""The scoreboard, painted on the table."""

from collections.abc import Callable
from typing import NamedTuple

from textual.geometry import Region

from rules.zhajinhua.standings import Standing
from rules.zhajinhua.view import View
from tui.games.zhajinhua import _, labels, ngettext, pgettext, scores
from tui.games.zhajinhua.plan import middle_of
from tui.paint.canvas import Canvas
from tui.text.layout import clip, tone_of, width
from tui.text.notation import amount, card_text
from tui.text.seating import Seating

# Three cards, such as 10♠, with a space on each side.
CARDS_WIDE = 13


class Board(NamedTuple):
    """For more lines than fit: how often the page was turned, what turns it, and by which key."""

    turned: int
    turn: Callable[[], object]
    key: str


def draw_board(canvas: Canvas, table: Region, view: View, seating: Seating, board: Board) -> None:
    tones, rows = canvas.tones, max(table.height - 8, len(view.seats) + 1)
    first, others = _that_fit(scores.ranked(view), rows)
    pages = [first, *(others[at : at + rows] for at in range(0, len(others), rows))]
    lines = pages[page := board.turned % len(pages)]
    names = [scores.name(line, seating) for line in lines]
    if others and not page:
        names.append(ngettext("{count} more", "{count} more", len(others)).format(count=len(others)))
        lines.append(Standing(0, sum(o.bought for o in others), sum(o.chips for o in others), ()))
    heads = pgettext("scores", "Bought"), pgettext("scores", "Holding"), pgettext("scores", "Net")
    figures = [(amount(line.bought), amount(line.chips), amount(line.net, signed=True)) for line in lines]
    kinds = [labels.hand_name(view.rules, line.best) if line.best else "" for line in lines]

    # From the left: the seat, the name, three figures and the best hand. Its name is the first thing to go.
    room, gap = (
        table.width - 8 if table.width > 70 else table.width,
        3 if table.width > 70 else 1 + (table.width > 50),
    )
    columns = [max(map(width, column)) + gap for column in zip(heads, *figures, strict=True)]
    best = CARDS_WIDE + gap if room - sum(columns) > CARDS_WIDE + 14 else 0
    named = min(max(*map(width, names), 8), 24, room - sum(columns) - best - 6)
    told = max(map(width, kinds)) + 1
    told = told if best and gap > 2 and 6 + named + sum(columns) + best + told <= room else 0
    count = rows if others else len(lines)
    step = 2 if table.height >= 2 * count + 12 else 1
    across, down = 6 + named + sum(columns) + best + told, step * count + 5 + step
    x, y = middle_of(table)
    area = Region(x - across // 2, y - down // 2, across, down)
    canvas.fill(area, tones.deep)
    canvas.box(area, tones.accent)
    title = _("GAME OVER") if view.phase == "over" else _("SCORES")
    canvas.centre(x, area.y, f" {title} ", tones.accent, style="bold")
    canvas.centre(x, area.y + 1, clip(_subtitle(view, seating), across - 4), style="bold")
    if others:
        more = f"{board.key} {pgettext('scores', 'More')} ▸ {page + 1}/{len(pages)}".strip()
        canvas.centre(x, area.bottom - 1, f" {more} ", tones.accent, style="bold")
        canvas.on_click(area, board.turn)

    ends = [area.x + 4 + named + sum(columns[: i + 1]) for i in range(3)]
    for end, head in zip(ends, heads, strict=True):
        canvas.right(end, area.y + 3, head, tones.dim)
    if best:
        canvas.put(ends[-1] + gap, area.y + 3, _("Best shown"), tones.dim)
    widest = max((width(card_text(card)) for line in lines for card in line.best), default=0)
    for i, (line, name, own, kind) in enumerate(zip(lines, names, figures, kinds, strict=True)):
        y, here = area.y + 3 + step * (i + 1), bool(line.seat and not line.gone)
        ink = tones.ink if here and not view.purses[line.seat - 1].resting else tones.dim
        canvas.put(area.x + 2, y, str(line.seat) if here else "-", tones.dim)
        canvas.put(area.x + 4, y, clip(name, named), ink, style="bold" if here else "")
        canvas.right(ends[0], y, own[0], ink)
        canvas.right(ends[1], y, own[1], ink)
        canvas.right(ends[2], y, own[2], tones[tone_of(line.net)], style="bold")
        if best and line.best:
            _draw_cards(canvas, ends[2] + gap, y, line, widest)
            canvas.put(ends[2] + best + 1, y, kind if told else "", tones.dim)


def _that_fit(lines: list[Standing], rows: int) -> tuple[list[Standing], list[Standing]]:
    """All who are seated, and of those who have left the ones who won or lost the most."""
    spare = len(lines) - rows + 1 if len(lines) > rows else 0
    others = {*sorted((line for line in lines if line.gone), key=lambda line: abs(line.net))[:spare]}
    return [line for line in lines if line not in others], [line for line in lines if line in others]


def _subtitle(view: View, seating: Seating) -> str:
    if view.phase == "over":
        return scores.outcome(view, seating.brief())
    if not (count := view.hand - (view.phase != "between")):
        return _("No hand has ended yet")
    return ngettext("After {count} hand", "After {count} hands", count).format(count=amount(count))


def _draw_cards(canvas: Canvas, x: int, y: int, line: Standing, cells: int) -> None:
    look = canvas.look
    x = canvas.put(x, y, " ", ground=look.face)
    for card in labels.in_order(line.best):
        x = canvas.put(x, y, f"{card_text(card):>{cells}} ", look.suit(card[1]), look.face, "bold")
