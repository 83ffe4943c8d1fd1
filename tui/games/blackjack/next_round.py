"""What the next round is worth."""

from rules.blackjack.odds import next_edge
from rules.blackjack.view import View
from tui.games.blackjack import _
from tui.text.layout import Row, tone_of


def edge_rows(view: View, *, past: bool = False) -> list[Row]:
    """Nothing once cards are out. It takes a few tenths of a second, so call it on the coach's thread."""
    if view.phase not in ("between", "betting") or view.rules.banker:
        return []
    edge = round(next_edge(view), 2)
    fresh = view.shuffle_due or not (view.discards or view.face_up)
    about = _("With best play, from a fresh shoe.") if fresh else _("With best play, from the cards left.")
    if past and not fresh:
        about = _("With best play, from the cards left then.")
    return [Row(_("Your edge"), tone_of(edge), right=f"{edge:+z.2f}%", bold=True), Row(about, "dim")]
