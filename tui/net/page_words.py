"""All the text on the page. Its script has no words of its own, and knows no game."""

from typing import Any

from tui.live import company_words
from tui.live.company import LONGEST_CHAT, LONGEST_NAME, Company
from tui.live.keys import Action
from tui.live.log import LOG_NAME
from tui.live.sitting import Sitting
from tui.net.page_wire import line, lines
from tui.text import listing
from tui.text.language import LANGUAGES, _, language
from tui.text.layout import Row, dotted, heading, one_line

_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_SIGNS = _ARROWS | {"enter": "↵", "escape": "esc"}


def labels() -> dict[str, object]:
    return {
        "language": language(),
        "languages": LANGUAGES,
        "phrases": {phrase: _(phrase) for phrase in company_words.PHRASES},
        "longest": {"name": LONGEST_NAME, "chat": LONGEST_CHAT},
        "words": {
            "paizhuo": _("Paizhuo"),
            "chat": _("Chat"),
            "room": _("Room"),
            "help": _("Help"),
            "close": _("Close"),
            "name": _("Your name"),
            "rename": _("Save"),
            "language": _("Language"),
            "message": _("Message"),
            "send": _("Send"),
            "done": _("Done"),
            "table": _("The table"),
            "moves": _("Your moves"),
            "log": _("Log"),
            "coach": _("Coach"),
            "turn": _("Your turn!"),
            "lost": _("The connection is lost. Trying again…"),
            "replaced": company_words.ending("replaced"),
            "retry": _("Try again"),
            "reclaim": _("Take my seat here"),
        },
    }


def about(sitting: Sitting[Any]) -> dict[str, object]:
    """What changes only with the language."""
    keys = {"t": _("Chat"), "y": _("Room"), "?": _("Help"), "tab ← →": _("Pick a move. Enter makes it.")}
    shared = (Row(does, lead=key) for key, does in keys.items())
    return {
        "labels": labels(),
        "help": {
            "rules": lines(sitting.plugin.narration.help(sitting.info.rules)),
            "keys": lines([heading(_("Keys")), *sitting.controls.key_help(), *shared]),
        },
    }


def table(sitting: Sitting[Any]) -> dict[str, object]:
    info, (rules, score) = sitting.info, sitting.controls.scoreboard()
    return {
        "headline": {
            "game": sitting.profile.games.title(info.game),
            "rules": dotted(listing.mark(info.practice, info.daily), rules),
            "score": score,
            "logged": sitting.controls.felt().PANEL_BELOW != 0,
        },
        "status": line(sitting.status()),
        "actions": _actions(sitting),
        "news": sitting.news_count,
        "moving": sitting.animating,
    }


def at_rest(sitting: Sitting[Any]) -> dict[str, object]:
    """For a screen reader: the table as plain mode describes it."""
    return {"description": lines(sitting.controls.describe())}


def room(sitting: Sitting[Any], company: Company) -> dict[str, object]:
    now, me = sitting.update(), sitting.seating.viewer
    seats = [
        {
            "name": ""
            if state in ("empty", "vacant")
            else company_words.guest_name(company, sitting.seating, seat),
            "mark": dotted(
                _("you") if seat == me and sitting.seating.name(seat) != _("You") else "",
                _("host") if seat == company.host_seat else "",
            ),
            "state": state,
            "presence": company_words.presence(state),
        }
        for seat, state in enumerate(company.seats, 1)
    ]
    gathering = not now.version and me and len(company.seats) > 1
    seating = sitting.seating.brief(LOG_NAME)
    return {
        "room": {
            "title": _("Welcome to the table") if gathering else _("The room"),
            "gathering": bool(gathering),
            "seats": seats,
            "name": company.name_at(me, now.info.players) if me else None,
            "notes": [*filter(None, [company_words.watchers(company)]), company_words.terms(now)],
        },
        "chat": lines([company_words.chat_row(said, seating)._replace(tone="ink") for said in company.chat]),
    }


def _actions(sitting: Sitting[Any]) -> list[dict[str, object]]:
    """A `move` is a large button, a `step` one of a pair, and an `aside` a quiet one. With no label there is
    only the key."""
    controls = sitting.controls
    buttons, found = controls.buttons(), list[dict[str, object]]()
    actions, pointed = [*buttons, *controls.keys()], controls.pointed_at()
    only = sum(action.label is not None for action in buttons) == 1
    for at, action in enumerate(actions):
        less, more = action.label == "", at > 0 and actions[at - 1].label == ""
        label = (
            _step_label(action, actions[at + less].label or "", more=more) if less or more else action.label
        )
        kind = "aside" if at >= len(buttons) else "step" if less or more else "move"
        found.append(
            {
                "keys": action.keys.split(),
                "sign": _("space") if action.key == "space" else _SIGNS.get(action.key, action.key),
                "label": label and one_line(label),
                "kind": kind,
                "lit": kind == "move"
                and (only or action.takes("enter") if pointed is None else at == pointed),
                # Whether it may be pressed again at once, or held.
                "again": less
                or more
                or action.repeats
                or controls.types(action.key)
                or action.key in (*_ARROWS, "backspace"),
            }
        )
    return found + [
        {
            "keys": [each.key],
            "sign": each.key,
            "label": each.label,
            "kind": "aside",
            "field": [each.text, each.longest],
        }
        for each in controls.fields()
    ]


def _step_label(action: Action, label: str, *, more: bool) -> str:
    if label.isdigit():
        return f"{'+' if more else '−'}{label}"
    sign = _ARROWS.get(action.key, action.key)
    return f"{label} {sign}" if more else f"{sign} {label}"
