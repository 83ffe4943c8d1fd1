"""Tarot, as the room asks for it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.refusal import Refusal
from rules.tarot.events import Asked, ClientNamed, Noted, Revised
from rules.tarot.game import GAME
from rules.tarot.house_rules import Rules
from rules.tarot.moves import Add, Client, Note, Revise
from rules.tarot.spreads import Spread, SpreadName
from rules.tarot.view import View
from saves.store import Entry, Facts, SaveStore
from tui.games.tarot import (
    _,
    card_names,
    help,
    journal_index,
    narration,
    refusals,
    typed,
)
from tui.live.plugin import GamePlugin, Narration, OwnValues, Privacy, RuleLabels, Spelling
from tui.text.layout import Row

if TYPE_CHECKING:
    from textual.geometry import Region

    from tui.live.controls import Controls
    from tui.live.order import Order
    from tui.live.sitting import Sitting
    from tui.paint.canvas import Canvas
    from tui.paint.felt import Felt, Thumbnail
    from tui.screens.page import Page
    from tui.screens.table import TableScreen
    from tui.text.figures import Statistics


def _standing(facts: Facts) -> str:
    text = _("{spread}, finished") if facts["finished"] else _("{spread}, under way")
    return text.format(spread=card_names.spread(journal_index.spread(facts)).name)


def _appraise(rules: Rules) -> list[Row]:
    spread, size = card_names.spread(rules.spread), card_names.how_many(len(rules.positions))
    return [Row(spread.name, "accent", right=size), Row(spread.about)]


def _export(store: SaveStore, entry: Entry) -> Iterator[str]:
    from tui.games.tarot.markdown import reading

    return reading(store, entry)


def _web_page(store: SaveStore, entry: Entry, notes: bool) -> str:
    from tui.games.tarot.web_page import page

    return page(store, entry, notes)


def _spreads() -> tuple[SpreadName | Spread, ...]:
    from tui.games.tarot.own_spreads import offered

    return offered()


def _spread_named(typed: str) -> SpreadName | Spread | Refusal:
    from tui.games.tarot.own_spreads import named

    return named(typed)


def _spreads_page(order: "Order") -> "Page":
    from tui.games.tarot.spreads_page import SpreadsPage

    return SpreadsPage(order)


def _preview(canvas: "Canvas", area: "Region", rules: Rules) -> None:
    from tui.games.tarot.layout import draw_shape

    draw_shape(canvas, area, rules)


def _felt() -> "Felt[View]":
    from tui.games.tarot.felt import TarotFelt

    return TarotFelt()


def _controls(sitting: "Sitting[View]") -> "Controls[View]":
    from tui.games.tarot.controls import TarotControls

    return TarotControls(sitting)


def _screen(sitting: "Sitting[View]") -> "TableScreen[View]":
    from tui.games.tarot.screen import TarotScreen

    return TarotScreen(sitting)


def _thumbnail() -> "Thumbnail":
    from tui.games.tarot.thumbnail import THUMBNAIL

    return THUMBNAIL


def _statistics() -> "Statistics":
    from tui.games.tarot.statistics import STATISTICS

    return STATISTICS


PLUGIN = GamePlugin[View](
    game=GAME,
    view=View,
    narration=Narration(
        narrate=narration.narrate,
        describe=narration.describe,
        help=help.rules_help,
        facts=journal_index.facts,
        standing=_standing,
        move=narration.move_name,
        refusal=refusals.words,
        names=narration.names,
    ),
    labels=RuleLabels(rule=help.rule_words, value=help.value_words, appraise=_appraise),
    spelling=Spelling(others=typed.SPELLINGS, respell=typed.respell, listing=typed.listed),
    own_values=OwnValues(
        key="spread",
        offered=_spreads,
        named=_spread_named,
        page=_spreads_page,
        preview=_preview,
    ),
    # No step depends on having seen the last, so a key that cuts one short also takes the next.
    is_news=lambda _event: False,
    key_names=(
        *("swirl-back", "cut-blind", "export", "new", "today", "cards", "decks", "more", "magnify"),
        *("keywords", "edit", "add-position", "across", "purpose"),
    ),
    keyless=("add", "revise"),
    export=_export,
    web_page=_web_page,
    # The question is shared if the reader says so, and the notes and the client's name never are.
    privacy=Privacy(
        view=lambda view, sharing: replace(
            view, note="", client="", question=view.question if sharing else ""
        ),
        tells=lambda event, sharing: (
            not isinstance(event, Noted | Revised | ClientNamed) and (sharing or not isinstance(event, Asked))
        ),
        moves=(Note, Add, Revise, Client),
        label=lambda: _("Share the question"),
    ),
    felt=_felt,
    controls=_controls,
    screen=_screen,
    thumbnail=_thumbnail,
    statistics=_statistics,
)
