"""The duel, as the room asks for it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from rules.duel.events import CardPlayed
from rules.duel.game import GAME
from rules.duel.house_rules import Rules
from rules.duel.moves import Play, Rematch
from rules.duel.view import View
from rules.moves import Legal
from rules.refusal import Refusal
from saves.store import Facts
from tui.games.duel import _, chances, help, narration, pgettext, refusals
from tui.live.plugin import Coach, GamePlugin, Narration, RuleLabels, Simulated, Spelling
from tui.text.layout import Report, Row
from tui.text.notation import amount
from tui.text.seating import Seating

if TYPE_CHECKING:
    from tui.live.controls import Controls
    from tui.live.sitting import Sitting
    from tui.paint.felt import Felt, Thumbnail
    from tui.screens.table import TableScreen
    from tui.text.figures import Statistics

_SPELLINGS = {
    "play": "p, 出, 出牌, 打",
    "play R": "r, reverse, 回转, 迴轉, 回轉",
    "rematch": "m, again, 再来, 再來, 再来一场, 再來一場, 再来一局, 再來一局",
    # A number that is no card is answered with the cards in hand.
    **{f"play {digit}": digit for digit in "0123456789一二三四五六"},
}


def _facts(view: View) -> Facts:
    # The person's matches come first; between friends, those of seat 1.
    near, far = view.sides(view.you or ("host" if view.host.seat == 1 else "guest"))
    return {
        "match": view.match,
        "round": view.round,
        "playing": view.winner is None,
        "won": near.score,
        "lost": far.score,
    }


def _standing(facts: Facts) -> str:
    text = (
        _("match {match}, round {round}, score {won}–{lost}")
        if facts["playing"]
        else _("after match {match}, score {won}–{lost}")
    )
    return text.format_map({key: amount(int(facts[key])) for key in ("match", "round", "won", "lost")})


def _rule(_key: str) -> tuple[str, str]:
    return _("Tied rounds"), _(
        "A tied round goes to no one, which is fair to both. In the original game it goes to the guest, "
        "or to the host while low wins."
    )


def _appraise(rules: Rules) -> list[Row]:
    from tui.games.duel import odds

    return odds.appraisal(rules)


def _odds(rules: Rules, options: Mapping[str, str]) -> Report | Refusal:
    from tui.games.duel import odds

    return odds.report(rules, options)


def _odds_options() -> Mapping[str, tuple[str, str]]:
    return {
        "host": ("CARDS", _('the cards that the host has shown, in order, such as "3 R"')),
        "guest": ("CARDS", _('those of the guest, such as "6 2"')),
    }


def _advice(view: View, _legal: Legal, seating: Seating) -> list[Row]:
    from tui.games.duel import advice

    return advice.rows(view, seating)


def _felt() -> "Felt[View]":
    from tui.games.duel.felt import DuelFelt

    return DuelFelt()


def _controls(sitting: "Sitting[View]") -> "Controls[View]":
    from tui.games.duel.controls import DuelControls

    return DuelControls(sitting)


def _screen(sitting: "Sitting[View]") -> "TableScreen[View]":
    from tui.games.duel.screen import DuelScreen

    return DuelScreen(sitting)


def _thumbnail() -> "Thumbnail":
    from tui.games.duel.thumbnail import THUMBNAIL

    return THUMBNAIL


def _statistics() -> "Statistics":
    from tui.games.duel.statistics import STATISTICS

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
        move=lambda move, _seating: narration.playing(move.card) if isinstance(move, Play) else _("Rematch"),
        refusal=refusals.words,
    ),
    labels=RuleLabels(
        rule=_rule,
        player=help.player_words,
        value=lambda _key, value: _("to no one") if value == "void" else _("to the guest"),
        opponents=("random", "greedy", "tricky", "perfect"),
        appraise=_appraise,
    ),
    spelling=Spelling(
        others=_SPELLINGS, verb=lambda verb: pgettext("typed", "play") if verb == Play.verb else _("Rematch")
    ),
    coach=Coach(
        advice=_advice,
        cost=lambda cost: _("{share} of a win").format(share=chances.change(cost)),
        odds_options=_odds_options,
        odds=_odds,
    ),
    simulated=Simulated(("perfect", "tricky"), lambda: _("match points (win +1, loss -1)")),
    # A card that goes face down shows nothing, so the other side's choice still stands.
    is_news=lambda event: not isinstance(event, CardPlayed),
    key_names=(*(f"play-{card}" for card in "123456r"), "identify", "review"),
    keyless=("play",),
    ready_move=Rematch(),
    absent_move=lambda legal: next((move for move in legal if isinstance(move, Play)), None),
    stand_in="tricky",
    felt=_felt,
    controls=_controls,
    screen=_screen,
    thumbnail=_thumbnail,
    statistics=_statistics,
)
