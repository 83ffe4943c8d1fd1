"""Tarot's words, as the room asks for them."""

import re
from collections.abc import Iterator, Mapping

from rules.house import Value
from rules.moves import Move
from rules.refusal import Refusal
from rules.tarot.game import GAME
from rules.tarot.house import Rules
from rules.tarot.view import View
from saves.shelf import Entry, Facts
from tui.host import Beat, Host, Seating
from tui.tarot import _, help, keeping, names, narration, ngettext
from tui.text import Row

_ALIASES = {
    "ask": "提问 提問",
    "shuffle": "洗牌",
    "swirl": "stir 搅牌 攪牌",
    "swirl clockwise": "顺时针 順時針",
    "swirl counterclockwise": "逆时针 逆時針",
    "gather": "收牌",
    "cut": "切牌",
    "stack": "叠牌 疊牌",
    "turn": "转牌 轉牌",
    "draw": "抽牌",
    "reveal": "翻牌",
    "auto": "自动 自動 一键完成 一鍵完成",
    "lay": "录入 輸入 摆牌 擺牌",
    "unlay": "撤回 收回",
    "note": "笔记 筆記",
}
_LAY = re.compile(r"lay (.+?)[ ,(]*(逆位|正位|reversed|upright)?\)?")
_SWIRL = re.compile(r"swirl ([顺順逆])[时時][针針]")


class TarotHost(Host[View]):
    game = GAME

    def narrate(self, beat: Beat[View], seating: Seating) -> list[Row]:
        return narration.narrate(*beat)

    def describe(self, view: View, seating: Seating) -> list[Row]:
        return narration.describe(view)

    def help(self, rules: Rules) -> list[Row]:
        return help.rules_help(rules)

    def refusal(self, refusal: Refusal) -> str | None:
        match refusal.code, refusal.values:
            case "swirl-way-fixed", (way,):
                named = narration.way_name("clockwise" if way == "clockwise" else "counterclockwise")
                return _("You began stirring {way}, so keep to that way.").format(way=named)
            case "card-not-in-deck", (str(card),):
                return _("{card} is not among the 22 majors.").format(card=names.card_name(card))
            case "card-already-laid", (str(card),):
                return _("{card} is already in the spread.").format(card=names.card_name(card))
        words = {
            "bad-cut": _(
                "Give the sizes of two piles. Each of the three needs at least {0} of the {1} cards."
            ),
            "draw-out-of-range": _("Draw a card from {0} to {1}."),
            "unknown-card": _("“{0}” is not a tarot card. Write a name, such as The Star or 3 of Cups."),
            "no-reversals": _("This reading has no reversals."),
            "text-too-long": _("That is {0:,} characters, and the limit is {1:,}."),
            "bad-character": _("The text holds a character that cannot be kept ({0})."),
        }
        return words[refusal.code].format(*refusal.values) if refusal.code in words else None

    def aliases(self) -> Mapping[str, str]:
        return {alias: verb for verb, aliases in _ALIASES.items() for alias in aliases.split()}

    def respell(self, line: str) -> str:
        folded = names.fold(line)
        if swirl := _SWIRL.fullmatch(folded):
            return "swirl counterclockwise" if swirl[1] == "逆" else "swirl clockwise"
        if folded.startswith("lay ") and len(folded) < 80 and (lay := _LAY.fullmatch(folded)):
            way_up = "reversed" if lay[2] in ("逆位", "reversed") else ""
            return f"lay {names.card_named(lay[1]) or lay[1]} {way_up}"
        return line

    def move_words(self, move: Move, seating: Seating) -> str:
        return narration.move_name(move)

    def facts(self, view: View) -> Facts:
        return keeping.facts(view)

    def standing(self, facts: Facts) -> str:
        text = _("{spread}, finished") if facts["shelved"] else _("{spread}, under way")
        return text.format(spread=names.spread(str(facts["spread"])).name)

    def rule_words(self, key: str) -> tuple[str, str]:
        return help.rule_words(key)

    def value_words(self, key: str, value: Value) -> str:
        return help.value_words(key, value) or super().value_words(key, value)

    def appraise(self, rules: Rules) -> list[Row]:
        spread, count = names.spread(rules.spread), len(rules.positions)
        size = ngettext("{count} card", "{count} cards", count).format(count=count)
        return [Row(spread.name, "accent", right=size), Row(spread.about)]

    def export(self, entry: Entry) -> Iterator[str]:
        from tui.tarot.markdown import reading

        return reading(entry)


HOST = TarotHost()
