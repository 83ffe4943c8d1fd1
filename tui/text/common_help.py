"""Keys that several help pages list."""

from tui.text.language import _
from tui.text.layout import Row, heading


def table_keys(*, in_a_room: bool = False) -> list[Row]:
    keys = {"g": _("The coach, on or off."), "pgup pgdn": _("Scroll the log. So does the mouse wheel.")}
    if in_a_room:
        keys |= {
            "t": _("Chat"),
            "y": _("The room: who is here, your name, and the way in."),
            "esc": _("Leave the table."),
        }
    else:
        keys |= {
            "y": _("Replay past rounds, and try them again."),
            "t": _("Statistics."),
            "esc": _("Back to the lobby. Every move is already saved."),
        }
    return [Row(does, lead=key) for key, does in (keys | {"ctrl+q": _("Leave Paizhuo.")}).items()]


def page_help(about: list[str], keys: dict[str, str]) -> list[Row]:
    """Paragraphs, and then each key with what it does."""
    listed = [Row(does, lead=key) for key, does in (keys | {"esc": _("Back.")}).items()]
    return [*(row for text in about for row in (Row(text), Row())), heading(_("Keys")), *listed]
