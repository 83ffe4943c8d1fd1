"""Zha Jin Hua, as the room asks for it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from rules.moves import Legal, Move
from rules.refusal import Refusal
from rules.zhajinhua.game import GAME
from rules.zhajinhua.house_rules import Rules
from rules.zhajinhua.moves import Compare, Deal, Fold, Raise
from rules.zhajinhua.view import View
from saves.store import Facts
from tui.games.zhajinhua import _, cast, help, labels, narration, refusals
from tui.live.plugin import Coach, GamePlugin, Narration, RuleLabels, Simulated, Spelling
from tui.text.layout import Report, Row, fold
from tui.text.notation import amount
from tui.text.seating import Seating

if TYPE_CHECKING:
    from tui.live.controls import Controls
    from tui.live.sitting import Sitting
    from tui.paint.felt import Felt, Thumbnail
    from tui.screens.table import TableScreen
    from tui.text.figures import Statistics

_SPELLINGS = {
    "deal": "d, 发牌, 發牌",
    "look": "l, see, 看牌, 看",
    "call": "c, 跟注, 跟, 闷跟, 悶跟",
    "raise": "r, raise to, 加注, 加注到, 加到, 加",
    "compare": "v, vs, compare with, compare seat, 比牌, 比, 开牌, 開牌",
    "fold": "f, 弃牌, 棄牌, 蓋牌, 弃, 棄",
    "all-in": "a, 孤注一掷, 孤注一擲, 全押, 全下",
}


def _with_seats(line: str, seating: Seating) -> str:
    """A rival's whole name will do, or a part that no one else's has. A number is always a seat."""
    verb, _gap, whom = fold(line).partition(" ")
    if verb != Compare.verb or not whom or whom.isdigit():
        return line
    called = {seat: fold(name) for seat, name in enumerate(seating.names, 1)}
    seats = [seat for seat, name in called.items() if name == whom]
    seats = seats or [seat for seat, name in called.items() if whom in name]
    return str(Compare(seats[0])) if len(seats) == 1 else line


def _move(move: Move, seating: Seating) -> str:
    if isinstance(move, Raise):
        return _("Raise to {count} antes").format(count=move.rung)
    return labels.move_text(move, seating)


def _facts(view: View) -> Facts:
    facts: dict[str, int | bool] = {"hand": view.hand, "over": view.phase == "over"}
    if view.seat:
        return {**facts, "chips": view.me.chips}
    return {**facts, "left": sum(place.status != "out" for place in view.seats)}


def _standing(facts: Facts) -> str:
    if facts["over"]:
        text = _("ended with hand {hand}")
    else:
        text = _("hand {hand}, {chips} chips") if "chips" in facts else _("hand {hand}, {left} players")
    return text.format_map({name: amount(int(value)) for name, value in facts.items()})


def _advice(view: View, legal: Legal, seating: Seating) -> list[Row]:
    from tui.games.zhajinhua import advice

    return advice.rows(view, legal, seating.brief())


def _odds(rules: Rules, options: Mapping[str, str]) -> Report | Refusal:
    from tui.games.zhajinhua import odds

    return odds.report(rules, options)


def _odds_options() -> Mapping[str, tuple[str, str]]:
    return {"hand": ("CARDS", _("your three cards")), "against": ("CARDS", _("three more, to compare with"))}


def _felt() -> "Felt[View]":
    from tui.games.zhajinhua.felt import ZhaJinHuaFelt

    return ZhaJinHuaFelt()


def _controls(sitting: "Sitting[View]") -> "Controls[View]":
    from tui.games.zhajinhua.controls import ZhaJinHuaControls

    return ZhaJinHuaControls(sitting)


def _screen(sitting: "Sitting[View]") -> "TableScreen[View]":
    from tui.games.zhajinhua.screen import ZhaJinHuaScreen

    return ZhaJinHuaScreen(sitting)


def _thumbnail() -> "Thumbnail":
    from tui.games.zhajinhua.thumbnail import THUMBNAIL

    return THUMBNAIL


def _statistics() -> "Statistics":
    from tui.games.zhajinhua.statistics import STATISTICS

    return STATISTICS


PLUGIN = GamePlugin[View](
    game=GAME,
    view=View,
    narration=Narration(
        narrate=narration.narrate,
        describe=narration.describe,
        help=help.rules_help,
        facts=_facts,
        standing=_standing,
        move=_move,
        refusal=refusals.words,
        names=cast.distinct,
    ),
    labels=RuleLabels(
        rule=help.rule_words,
        player=cast.player_words,
        value=lambda _key, value: help.value_words(value),
        opponents=cast.CHARACTERS,
        deals=True,
    ),
    spelling=Spelling(others=_SPELLINGS, verb=labels.verb_name, respell=_with_seats),
    coach=Coach(
        advice=_advice,
        cost=lambda cost: _("{count} antes").format(count=f"{cost:.2f}"),
        odds_options=_odds_options,
        odds=_odds,
    ),
    simulated=Simulated(("expert", "novice", "cautious", "bold"), lambda: _("antes a hand")),
    key_names=("raise-to-top", "identify", "skip", "new"),
    ready_move=Deal(),
    absent_move=lambda legal: Fold() if Fold() in legal else None,
    stand_in="cautious",
    felt=_felt,
    controls=_controls,
    screen=_screen,
    thumbnail=_thumbnail,
    statistics=_statistics,
)
