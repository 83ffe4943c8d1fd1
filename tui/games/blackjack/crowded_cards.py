"""Cards that overlap so far that only their ranks and suits show."""

from collections.abc import Sequence
from itertools import pairwise

from textual.geometry import Region

from rules.cards import Card
from tui.paint import cards
from tui.paint.canvas import Canvas
from tui.paint.look import mix
from tui.text.notation import SUIT_SIGNS, rank_text


def corner_ranks(places: Sequence[Region], faces: Sequence[Card | None]) -> list[str]:
    """Each rank as it is written from its card's left edge, so that it never touches the one before.

    Two columns hold a 10 only at either end of a row. With one in the middle, the hand's tens are all T.

    >>> places = [Region(x, 0, 3, 5) for x in (0, 2, 4)]
    >>> corner_ranks(places, ["Ts", "6h", "Th"]), corner_ranks(places, ["2s", "Th", "Td"])
    (['10', ' 6', ' 10'], [' 2', ' T', ' T'])
    """
    close = [False, *(after.offset - before.offset == (2, 0) for before, after in pairwise(places)), False]
    ranks = [rank_text(face) if face else "" for face in faces]
    if any(rank == "10" and close[i] and close[i + 1] for i, rank in enumerate(ranks)):
        ranks = [rank.replace("10", "T") for rank in ranks]
    return [rank if rank == "10" and not close[i] else f" {rank}" for i, rank in enumerate(ranks)]


def draw_corners(canvas: Canvas, places: Sequence[Region], faces: Sequence[Card]) -> None:
    """Slim cards. Every other one is shaded, to tell them apart."""
    look = canvas.look
    for i, (area, card, rank) in enumerate(zip(places, faces, corner_ranks(places, faces), strict=False)):
        face = mix(look.face, look.edge, 0.3) if i % 2 else look.face
        canvas.fill(area, face)
        if not look.plain:
            canvas.fill(Region(area.x, area.y, 1, area.height), face, "▏", look.edge)
        _write_corner(canvas, area.x, area.y, card, rank, "bold reverse" if look.no_colour else "bold")


def draw_overlapped(canvas: Canvas, area: Region, card: Card | None, rank: str) -> None:
    """A whole card. A narrow one has its 10 on its very edge, unless `rank` says otherwise."""
    cards.draw_card(canvas, area, card)
    if card and area.size == cards.NARROW and rank in (" 10", " T"):
        inset = int(canvas.look.plain)
        cards.draw_blank(canvas, area)
        _write_corner(canvas, area.x, area.y + inset, card, rank, "bold")
        ink = canvas.look.suit(card[1])
        canvas.right(area.right - 1, area.bottom - 1 - inset, rank.strip(), ink, style="bold")
        if not inset:
            canvas.put(area.right - 2, area.bottom - 2, SUIT_SIGNS[card[1]], ink)


def _write_corner(canvas: Canvas, x: int, y: int, card: Card, rank: str, style: str) -> None:
    ink = canvas.look.suit(card[1])
    canvas.put(x + rank.count(" "), y, rank.strip(), ink, style=style)
    canvas.put(x + 1, y + 1, SUIT_SIGNS[card[1]], ink)
