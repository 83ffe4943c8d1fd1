"""Keys that several help pages list."""

from tui.text.language import _
from tui.text.layout import Row, heading


def table_keys() -> list[Row]:
    return [
        Row(_("The coach, on or off."), lead="g"),
        Row(_("Scroll the log. So does the mouse wheel."), lead="pgup pgdn"),
        Row(_("Replay past rounds, and try them again."), lead="y"),
        Row(_("Statistics."), lead="t"),
        Row(_("Back to the lobby. Every move is already saved."), lead="esc"),
        Row(_("Leave Paizhuo."), lead="ctrl+q"),
    ]


def page_help(about: list[str], keys: dict[str, str]) -> list[Row]:
    """Paragraphs, and then each key with what it does."""
    listed = [Row(does, lead=key) for key, does in (keys | {"esc": _("Back.")}).items()]
    return [*(row for text in about for row in (Row(text), Row())), heading(_("Keys")), *listed]
