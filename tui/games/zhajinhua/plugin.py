"""Zha Jin Hua, as the room asks for it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from rules.game import MovedFor, Reseated, Seat
from rules.moves import Legal, Move
from rules.refusal import Refusal
from rules.zhajinhua import events as e
from rules.zhajinhua import moves as m
from rules.zhajinhua.game import GAME
from rules.zhajinhua.house_rules import CHARACTERS, Rules
from rules.zhajinhua.view import View
from saves.store import Facts
from tui.games.zhajinhua import _, cast, help, labels, narration, refusals
from tui.live.plugin import Coach, GamePlugin, Narration, RuleLabels, SeatMoves, Simulated, Spelling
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
    "raise": "r, raise to, 加注, 加注到, 加到, 加, 闷加到, 悶加到, 闷加, 悶加",
    "compare": "v, vs, compare with, compare seat, 比牌, 比, 开牌, 開牌",
    "fold": "f, 弃牌, 棄牌, 蓋牌, 弃, 棄",
    "all-in": "a, 孤注一掷, 孤注一擲, 全押, 全下",
    "show": "w, 亮牌",
    "rebuy": "buy in, re-buy, 补码, 補碼",
    "sit-out": "歇一会, 歇一會, 暂离, 暫離",
    "sit-in": "回桌",
    "leave": "离桌, 離桌",
    "join": "加人, 加入, 上桌",
    "add": "加电脑, 加電腦",
    "add-chair": "加座",
    "rename": "改名",
    "end": "散场, 散場",
}


def _with_seats(line: str, seating: Seating) -> str:
    """A player's whole name will do, or a part that no one else's has. A number is always a seat."""
    verb, _gap, whom = fold(line).partition(" ")
    if verb == m.Add.verb:
        return next(
            (str(m.Add(kind)) for kind in CHARACTERS if whom == fold(cast.player_words(kind)[0])), line
        )
    if verb not in (m.Compare.verb, m.Leave.verb, m.SitOut.verb, m.SitIn.verb) or not whom or whom.isdigit():
        return line
    called = {seat: fold(name) for seat, name in enumerate(seating.names, 1)}
    seats = [seat for seat, name in called.items() if name == whom]
    seats = seats or [seat for seat, name in called.items() if whom in name]
    return f"{verb} {seats[0]}" if len(seats) == 1 else line


def _move(move: Move, seating: Seating) -> str:
    if isinstance(move, m.Raise):
        return _("Raise to {count} antes").format(count=move.rung)
    return labels.move_text(move, seating)


def _about(move: Move, maker: Seat) -> Seat | None:
    if isinstance(move, m.SitOut | m.SitIn | m.Leave):
        return move.seat or maker
    return None if isinstance(move, m.Join | m.Add | m.AddChair | m.End) else maker


def _facts(view: View) -> Facts:
    facts: dict[str, int | bool] = {"hand": view.hand, "over": view.phase == "over"}
    if view.seat:
        return {**facts, "chips": view.me.chips}
    return {**facts, "left": sum(place.status not in ("out", "empty") for place in view.seats)}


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
        value=help.value_words,
        opponents=CHARACTERS,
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
    # What happens between hands changes nobody's choice, and a hand ends with other events than a showing.
    is_news=lambda event: not isinstance(event, e.SeatEvent | e.Shown | MovedFor | Reseated),
    key_names=("raise-to-top", "identify", "skip", "new", "call-on", "auto-deal", "scores"),
    keyless=("sit-in", "sit-out", "leave", "join", "add", "add-chair", "rename", "end"),
    ready_move=m.Deal(),
    absent_move=lambda legal: m.Fold() if m.Fold() in legal else None,
    stand_in="cautious",
    rename_move=m.Rename,
    seat_moves=SeatMoves(
        leave=m.Leave,
        arrive=lambda seat, player: (
            m.Join(f"{seat}:{player.name}") if player.human else m.Add(player.kind, seat)
        ),
        sit_out=m.SitOut(),
        sit_in=m.SitIn(),
        about=_about,
    ),
    felt=_felt,
    controls=_controls,
    screen=_screen,
    thumbnail=_thumbnail,
    statistics=_statistics,
)
