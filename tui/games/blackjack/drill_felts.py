"""What the drills lay on the felt: a hand, a discard tray, and a deck."""

from textual.geometry import Region, Size

from rules.blackjack.count_drills import Tray
from rules.blackjack.drills import Question
from rules.blackjack.house_rules import Rules
from rules.cards import Card, Cards
from tui.games.blackjack import _, ngettext
from tui.games.blackjack.dealer_side import draw_arc, draw_words
from tui.games.blackjack.drill_tables import differences
from tui.games.blackjack.narration import count_text, total_text
from tui.paint import cards
from tui.paint.canvas import Canvas
from tui.paint.look import mix
from tui.paint.rail import draw_rail
from tui.text.layout import clip, width


def paint_hand(canvas: Canvas, rules: Rules, question: Question | None) -> None:
    cloth, tones, middle = draw_rail(canvas), canvas.tones, canvas.width // 2
    size = _card_size(canvas)
    gap = min((cloth.height - 2 * size.height - 4) // 4, 2)
    top = cloth.y + (cloth.height - 2 * size.height - 4 - 2 * gap) // 2
    line = top + size.height + 2 + gap
    across = draw_arc(canvas, line)
    if question and question.count is not None:
        text = _("True count {count}").format(count=count_text(question.count))
        canvas.lit(middle - width(text) // 2 - 1, line, f" {text} ")
    elif changed := differences(rules):
        canvas.centre(middle, line, f" {clip(changed, across - 6)} ", tones.accent)
    if question:
        hand = question.hand
        dealers: list[Card | None] = [question.up, None] if rules.peek else [question.up]
        _draw_row(canvas, top, size, dealers, _("Dealer"), "")
        _draw_row(canvas, line + 1 + gap, size, [*hand.cards], _("You"), total_text(hand.total, hand.soft))


def _card_size(canvas: Canvas) -> Size:
    return cards.LARGE if canvas.height >= 26 and canvas.width >= 70 else cards.MEDIUM


def _draw_row(canvas: Canvas, y: int, size: Size, faces: list[Card | None], name: str, total: str) -> None:
    draw_words(canvas, y, name, (total, "ink", "bold"))
    room = Region(2, y + 1, canvas.width - 4, size.height)
    for place, face in zip(cards.fan(len(faces), room, (size,)), faces, strict=True):
        cards.draw_card(canvas, place, face)


def paint_tray(canvas: Canvas, tray: Tray | None, explained: bool) -> None:
    """The tray would just hold the whole shoe. Its decks are numbered only once the answer is known."""
    cloth, tones, look = draw_rail(canvas), canvas.tones, canvas.look
    if tray is None:
        return
    steps = int(tray.decks / tray.step)
    rows = max(min(cloth.height - 2, 26) // steps, 1) * steps
    across = 26 if _card_size(canvas) == cards.LARGE else 16
    inside = Region(canvas.width // 2 - across - 2, cloth.y + (cloth.height - rows - 1) // 2, across, rows)
    pile = int(rows * tray.discarded / tray.decks)
    if look.plain:
        canvas.fill(Region(inside.x + 1, inside.bottom - pile, across - 2, pile), tones.ground, "═")
    else:
        canvas.fill(inside, tones.deep)
        edges = [
            [(look.face, mix(look.face, look.edge, 0.7))[line % 2]] * (across - 2) for line in range(2 * pile)
        ]
        canvas.pixels(inside.x + 1, inside.bottom - pile, [[look.back] * (across - 2), *edges[1:]])
    for y in inside.line_range:
        decks, rest = divmod((inside.bottom - y) * tray.decks, rows)
        canvas.put(inside.x - 1, y, "│", tones.dim)
        canvas.put(inside.right, y, "│", tones.dim)
        if not rest:
            canvas.put(inside.x - 2, y, "▔", tones.dim)
            if explained or decks == tray.decks:
                canvas.right(inside.x - 3, y, str(decks), tones.dim)
    canvas.put(inside.x - 1, inside.bottom, f"╰{'─' * across}╯", tones.dim)
    x, y = (inside.right + min(canvas.width, inside.right + 2 * across)) // 2, inside.y + rows // 2 - 3
    shoe = ngettext("{count} deck", "{count} decks", tray.decks).format(count=tray.decks)
    canvas.centre(x, y, _("Running count"), tones.dim)
    figure = f"  {count_text(tray.running)}  "
    canvas.lit(x - len(figure) // 2, y + 1, figure)
    canvas.centre(x, y + 4, _("Whole shoe"), tones.dim)
    canvas.centre(x, y + 5, shoe, style="bold")


def paint_countdown(canvas: Canvas, left: int, on_show: Cards, time_taken: str) -> None:
    cloth, tones, middle = draw_rail(canvas), canvas.tones, canvas.width // 2
    size = cards.LARGE
    top = cloth.y + (cloth.height - size.height - 3) // 2
    room = Region(2, top, canvas.width - 4, size.height)
    for place, face in zip(cards.fan(len(on_show) or 1, room, (size,)), on_show or [None], strict=True):
        cards.draw_card(canvas, place, face) if face or left else cards.draw_slot(canvas, place)
    canvas.centre(middle, top + size.height // 2, time_taken, tones.accent, style="bold")
    still = ngettext("{count} card left", "{count} cards left", left).format(count=left)
    canvas.centre(middle, room.bottom + 2, still if left else "", tones.dim)
