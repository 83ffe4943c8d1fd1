"""Zha Jin Hua's words, as the room asks for them."""

from collections.abc import Mapping

from rules.game import Beat, Player
from rules.house_rules import Value
from rules.moves import Legal, Move
from rules.refusal import Refusal
from rules.zhajinhua.game import GAME
from rules.zhajinhua.house_rules import Rules
from rules.zhajinhua.moves import Compare, Raise
from rules.zhajinhua.view import View
from saves.store import Facts
from tui.games.zhajinhua import _, cast, help, labels, narration
from tui.host import Host, Report
from tui.text.layout import Row, fold
from tui.text.notation import amount
from tui.text.seating import Seating

_SPELLINGS = {
    "deal": "d, 发牌, 發牌",
    "look": "l, see, 看牌, 看",
    "call": "c, 跟注, 跟, 闷跟, 悶跟",
    "raise": "r, raise to, 加注, 加注到, 加到, 加",
    "compare": "v, vs, compare with, compare seat, 比牌, 比, 开牌, 開牌",
    "fold": "f, 弃牌, 棄牌, 蓋牌, 弃, 棄",
    "all-in": "a, 孤注一掷, 孤注一擲, 全押, 全下",
}


class ZhaJinHuaHost(Host[View]):
    game = GAME
    spellings = _SPELLINGS
    opponents = cast.CHARACTERS
    simulated = ("expert", "novice", "cautious", "bold")
    deals = True

    def narrate(self, beat: Beat[View], seating: Seating) -> list[Row]:
        return narration.narrate(*beat, seating)

    def describe(self, view: View, seating: Seating) -> list[Row]:
        return narration.describe(view, seating)

    def help(self, rules: Rules) -> list[Row]:
        return help.rules_help(rules)

    def advice(self, view: View, legal: Legal, seating: Seating) -> list[Row]:
        from tui.games.zhajinhua import advice

        return advice.rows(view, legal, seating.brief())

    def verb_words(self, verb: str) -> str:
        return labels.verb_name(verb)

    def move_words(self, move: Move, seating: Seating) -> str:
        if isinstance(move, Raise):
            return _("Raise to {count} antes").format(count=move.rung)
        return labels.move_text(move, seating)

    def cost_words(self, cost: float) -> str:
        return _("{count} antes").format(count=f"{cost:.2f}")

    def refusal(self, refusal: Refusal) -> str | None:
        if refusal == Refusal("not-now", ("deal",)):
            return _("This hand is not over yet.")
        if refusal.code in ("no-arguments", "bad-arguments"):
            if refusal.values[0] == Raise.verb:
                return _("Say how many antes the stake goes to: “raise 2” or “raise 5”.")
            if refusal.values[0] == Compare.verb:
                return _("Say whom to compare with: one player's name, or the number of their seat.")
        return super().refusal(refusal)

    def with_seats(self, line: str, seating: Seating) -> str:
        """A rival's whole name will do, or a part that no one else's has. A number is always a seat."""
        verb, _gap, whom = fold(line).partition(" ")
        if verb != Compare.verb or not whom or whom.isdigit():
            return line
        called = {seat: fold(name) for seat, name in enumerate(seating.names, 1)}
        seats = [seat for seat, name in called.items() if name == whom]
        seats = seats or [seat for seat, name in called.items() if whom in name]
        return str(Compare(seats[0])) if len(seats) == 1 else line

    def refusal_words(self) -> Mapping[str, str]:
        return {
            "already-looked": _("You have already looked."),
            "ante-over-chips": _("The ante ({0:,}) cannot be more than the chips ({1:,})."),
            "bad-compare": _("Compare with the seat of someone else who is still in: {0}."),
            "bad-raise": _("A raise names the new stake in antes. Choose from {0}."),
            "can-still-call": _("You can still pay the call of {0:,}, so you cannot go all in."),
            "compare-too-early": _("A compare must wait for lap 2, or until only two are left."),
            "game-over": _("The game is over."),
            "look-too-early": _("Nobody may look before lap {0}."),
            "need-three-cards": _("A hand has three cards, not {0}."),
            "no-hand": _('Give three cards, such as --hand "As Kd 9c".'),
            "not-now": _("No hand is in play. Deal first."),
            "not-enough-chips": _("That costs {0:,}, which is more than you have."),
            "stake-at-top": _("The stake is already at the top."),
        }

    def names(self, players: tuple[Player, ...]) -> tuple[str, ...]:
        return cast.distinct(players, super().names(players))

    def facts(self, view: View) -> Facts:
        facts: dict[str, int | bool] = {"hand": view.hand, "over": view.phase == "over"}
        if view.seat:
            return {**facts, "chips": view.me.chips}
        return {**facts, "left": sum(place.status != "out" for place in view.seats)}

    def standing(self, facts: Facts) -> str:
        if facts["over"]:
            text = _("ended with hand {hand}")
        else:
            text = _("hand {hand}, {chips} chips") if "chips" in facts else _("hand {hand}, {left} players")
        return text.format_map({name: amount(int(value)) for name, value in facts.items()})

    def player_words(self, kind: str) -> tuple[str, str]:
        return cast.player_words(kind)

    def rule_words(self, key: str) -> tuple[str, str]:
        return help.rule_words(key)

    def value_words(self, key: str, value: Value) -> str:
        return help.value_words(value) or super().value_words(key, value)

    def unit(self) -> str:
        return _("antes a hand")

    def odds_options(self) -> Mapping[str, str]:
        return {"hand": _("your three cards"), "against": _("three more, to compare with")}

    def odds(self, rules: Rules, options: Mapping[str, str]) -> Report | Refusal:
        from tui.games.zhajinhua import odds

        return odds.report(rules, options)


HOST = ZhaJinHuaHost()
