"""Blackjack, as the room asks for it."""

from collections.abc import Mapping
from decimal import Decimal
from typing import TYPE_CHECKING

from rules.blackjack import events as e
from rules.blackjack.game import GAME
from rules.blackjack.house_rules import Rules
from rules.blackjack.legal import STAND_IN
from rules.blackjack.moves import Bet, Decline, Rename, Reseat, SitOut, Stand
from rules.blackjack.view import View
from rules.game import Player, Reseated
from rules.house_rules import Value
from rules.moves import Legal, Move
from rules.refusal import Refusal
from saves.store import Facts
from tui.games.blackjack import _, help, narration, position, refusals
from tui.live.plugin import Coach, GamePlugin, Narration, RuleLabels, Simulated, Spelling
from tui.text.layout import Report, Row
from tui.text.notation import amount
from tui.text.seating import Seating

if TYPE_CHECKING:
    from tui.live.controls import Controls
    from tui.live.sitting import Sitting
    from tui.live.trial import Trial
    from tui.paint.felt import Felt, Thumbnail
    from tui.screens.table import TableScreen
    from tui.text.figures import Statistics

# Each move's key and its button's name can be typed too.
_SPELLINGS = {
    "bet": "b, 下注",
    "sit-out": "o, 这局不玩, 這局不玩, 不玩",
    "rename": "改名",
    "reseat": "换人, 換人",
    "deal": "发牌, 發牌",
    "hit": "h, 1, hit me, 要牌, 补牌, 補牌",
    "stand": "s, 0, stay, stick, 停牌",
    "double": "d, double down, 加倍",
    "split": "p, 分牌",
    "surrender": "r, 投降",
    "insure": "i, insurance, yes, 买保险, 買保險, 保险, 保險",
    "decline": "n, no, no insurance, 不买保险, 不買保險, 不买, 不買",
    "restart": "a, start again, 重新开始, 重新開始",
}
# People bet at the same time, so nothing that a bet sets off makes another's stale.
_BEFORE_THE_DEAL = (
    e.RoundBegan,
    e.Shuffled,
    e.BetPlaced,
    e.SatOut,
    e.Restarted,
    e.Renamed,
    e.SatDown,
    Reseated,
)


def _move(move: Move, _seating: Seating) -> str:
    if isinstance(move, Bet):
        return _("Bet {chips}").format(chips=narration.bets_text(move.stakes))
    return narration.verb_name(move.verb)


def _facts(view: View) -> Facts:
    facts: Facts = {"round": view.round, "chips": str(view.chips), "playing": view.phase != "between"}
    return facts | {"seats": len(view.seats)} if len(view.seats) > 1 else facts


def _standing(facts: Facts) -> str:
    text = _("in round {round}, {chips} chips") if facts["playing"] else _("round {round}, {chips} chips")
    if "seats" in facts:
        text = (
            _("in round {round}, {seats} players")
            if facts["playing"]
            else _("round {round}, {seats} players")
        )
    return text.format(
        seats=facts.get("seats"), round=amount(int(facts["round"])), chips=amount(Decimal(facts["chips"]))
    )


def _value(key: str, value: Value) -> str | None:
    if key == "penetration":
        return f"{value:.0%}" if value else _("every round")
    return {"stand": _("stands"), "hit": _("hits"), "any": _("any two cards")}.get(str(value))


def _advice(view: View, legal: Legal, _seating: Seating) -> list[Row]:
    from tui.games.blackjack import coaching

    return coaching.advise_as_set(view, legal)


def _appraise(rules: Rules) -> list[Row]:
    from tui.games.blackjack import odds

    return odds.edge_rows(rules, odds.house_edge(rules))


def _odds_options() -> Mapping[str, tuple[str, str]]:
    from tui.games.blackjack import odds

    return {name: ("" if name == "indices" else "CARDS", about) for name, about in odds.options().items()}


def _odds(rules: Rules, options: Mapping[str, str]) -> Report | Refusal:
    from tui.games.blackjack import odds

    return odds.report(rules, options)


def _simulate_options() -> Mapping[str, tuple[str, str]]:
    from tui.games.blackjack.trial import options

    return options()


def _trial(rules: Rules, players: tuple[Player, ...], given: Mapping[str, str]) -> "Trial | str":
    from tui.games.blackjack.trial import trial

    return trial(rules, players, given)


def _felt() -> "Felt[View]":
    from tui.games.blackjack.felt import BlackjackFelt

    return BlackjackFelt()


def _controls(sitting: "Sitting[View]") -> "Controls[View]":
    from tui.games.blackjack.controls import BlackjackControls

    return BlackjackControls(sitting)


def _screen(sitting: "Sitting[View]") -> "TableScreen[View]":
    from tui.games.blackjack.screen import BlackjackScreen

    return BlackjackScreen(sitting)


def _thumbnail() -> "Thumbnail":
    from tui.games.blackjack.thumbnail import THUMBNAIL

    return THUMBNAIL


def _statistics() -> "Statistics":
    from tui.games.blackjack.statistics import STATISTICS

    return STATISTICS


PLUGIN = GamePlugin[View](
    game=GAME,
    view=View,
    narration=Narration(
        narrate=narration.narrate,
        describe=position.describe,
        help=help.rules_help,
        facts=_facts,
        standing=_standing,
        move=_move,
        refusal=refusals.words,
    ),
    labels=RuleLabels(
        rule=help.rule_words,
        preset=help.table_words,
        player=help.player_words,
        opponents=("perfect", "basic", "counter"),
        value=_value,
        deals=True,
        appraise=_appraise,
    ),
    spelling=Spelling(others=_SPELLINGS, verb=narration.verb_name),
    coach=Coach(
        advice=_advice,
        cost=lambda cost: _("{chips} chips").format(chips=f"{cost:,.2f}"),
        odds_options=_odds_options,
        odds=_odds,
    ),
    simulated=Simulated(("basic",), lambda: _("bets a round"), _simulate_options, _trial),
    key_names=("same-bet", "chart", "count", "turn", "spots", "ramp", "ramp-bet", "other-table"),
    absent_move=lambda legal: next((move for move in (Stand(), Decline(), SitOut()) if move in legal), None),
    is_news=lambda event: not isinstance(event, _BEFORE_THE_DEAL),
    keyless=("rename", "reseat"),
    reseat_move=Reseat,
    rename_move=Rename,
    stand_in=STAND_IN,
    pass_move=SitOut(),
    felt=_felt,
    controls=_controls,
    screen=_screen,
    thumbnail=_thumbnail,
    statistics=_statistics,
)
