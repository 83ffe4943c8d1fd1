"""Blackjack's words, as the room asks for them."""

from collections.abc import Mapping
from decimal import Decimal

from rules.blackjack.game import GAME
from rules.blackjack.house import Rules
from rules.blackjack.view import View
from rules.house import Value
from rules.refusal import Refusal
from saves.shelf import Facts
from tui.blackjack import _, help, narration
from tui.host import Beat, Host, Seating
from tui.text import Row
from tui.words import amount

_ALIASES = {
    "bet": "b 下注",
    "deal": "发牌 發牌",
    "hit": "h 1 要牌",
    "stand": "s 0 stay stick 停牌",
    "double": "d 加倍",
    "split": "p 分牌",
    "surrender": "r 投降",
    "insure": "insurance 买保险 買保險",
    "decline": "不买保险 不買保險",
    "restart": "重新开始 重新開始",
}


class BlackjackHost(Host[View]):
    game = GAME

    def narrate(self, beat: Beat[View], seating: Seating) -> list[Row]:
        return narration.narrate(*beat)

    def describe(self, view: View, seating: Seating) -> list[Row]:
        return narration.describe(view)

    def help(self, rules: Rules) -> list[Row]:
        return help.rules_help(rules)

    def refusal(self, refusal: Refusal) -> str | None:
        words = {
            "bet-out-of-range": _("Bet a whole number from {0:,} to {1:,}."),
            "not-enough-chips": _("That takes {0:,} more chips on the table, and you do not have them."),
            "surrender-needs-peek": _("Surrender needs a dealer who peeks (peek=true)."),
        }
        return words[refusal.code].format(*refusal.values) if refusal.code in words else None

    def aliases(self) -> Mapping[str, str]:
        return {alias: verb for verb, aliases in _ALIASES.items() for alias in aliases.split()}

    def facts(self, view: View) -> Facts:
        return {"round": view.round, "chips": str(view.chips), "playing": view.phase != "between"}

    def standing(self, facts: Facts) -> str:
        text = _("in round {round}, {chips} chips") if facts["playing"] else _("round {round}, {chips} chips")
        return text.format(round=amount(int(facts["round"])), chips=amount(Decimal(facts["chips"])))

    def table_words(self, table: str) -> tuple[str, str]:
        return help.table_words(table)

    def rule_words(self, key: str) -> tuple[str, str]:
        return help.rule_words(key)

    def value_words(self, key: str, value: Value) -> str:
        if key == "penetration":
            return f"{value:.0%}" if value else _("every round")
        words: dict[Value, str] = {"stand": _("stands"), "hit": _("hits"), "any": _("any two cards")}
        return words.get(value) or super().value_words(key, value)


HOST = BlackjackHost()
