"""Blackjack's words, as the room asks for them."""

from collections.abc import Mapping
from decimal import Decimal

from rules.blackjack.game import GAME
from rules.blackjack.house_rules import Rules
from rules.blackjack.moves import Bet
from rules.blackjack.view import View
from rules.game import Beat
from rules.house_rules import Value
from rules.moves import Legal, Move
from rules.refusal import Refusal
from saves.store import Facts
from tui.games.blackjack import _, help, narration
from tui.host import Host, Report
from tui.text.layout import Row
from tui.text.notation import amount
from tui.text.seating import Seating

# Each move's key and its button's name can be typed too.
_SPELLINGS = {
    "bet": "b, 下注",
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


class BlackjackHost(Host[View]):
    game = GAME
    spellings = _SPELLINGS
    simulated = ("basic",)
    deals = True

    def narrate(self, beat: Beat[View], seating: Seating) -> list[Row]:
        return narration.narrate(*beat)

    def describe(self, view: View, seating: Seating) -> list[Row]:
        return narration.describe(view)

    def help(self, rules: Rules) -> list[Row]:
        return help.rules_help(rules)

    def advice(self, view: View, legal: Legal, seating: Seating) -> list[Row]:
        from rules.blackjack import coach
        from tui.games.blackjack import advice

        return advice.in_full(coach.advise(view, legal))

    def refusal(self, refusal: Refusal) -> str | None:
        if refusal.code in ("bad-arguments", "no-arguments") and refusal.values[0] == "bet":
            return _("A bet is a whole number of chips, in digits, such as “bet 10”.")
        return super().refusal(refusal)

    def refusal_words(self) -> Mapping[str, str]:
        return {
            "bet-out-of-range": _("Bet a whole number from {0:,} to {1:,}."),
            "not-enough-chips": _("That takes {0:,} more chips on the table, and you do not have them."),
            "not-at-this-table": _("This table has no such move."),
            "insurance-first": _("First say whether you want insurance."),
            "split-ace": _("A split ace gets one card, and no more."),
            "two-cards-only": _("That is open only while a hand has just two cards."),
            "no-pair": _("Only two cards of equal value can be split."),
            "most-hands": _("This table allows no more than {0} hands."),
            "double-totals": _("This table allows a double only on {0}."),
            "not-after-split": _("That is not open after a split."),
            "surrender-needs-peek": _("Surrender needs a dealer who peeks (peek=true)."),
            "option-missing": _("A position needs --{0} too. With no cards at all, you get the house edge."),
            "one-upcard": _("--up takes exactly one card: the one that the dealer shows."),
            "hand-too-short": _("A hand has at least {0} cards."),
            "hand-too-long": _("At this table a hand has at most {0} cards."),
            "hand-bust": _("That hand is bust with {0}, so it has no move left."),
            "too-many-of-value": _("Too many cards of value {0} are given: the shoe holds only {1}."),
            "no-hole-card": _("Those cards leave none for the dealer's hole card."),
            "dealer-has-natural": _(
                "Every card left gives the dealer blackjack, so the hand is never played."
            ),
        }

    def verb_words(self, verb: str) -> str:
        return narration.move_name(next(kind for kind in GAME.moves if kind.verb == verb))

    def move_words(self, move: Move, seating: Seating) -> str:
        if isinstance(move, Bet):
            return _("Bet {chips}").format(chips=amount(move.chips))
        return narration.move_name(type(move))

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

    def player_words(self, kind: str) -> tuple[str, str]:
        return {
            "basic": (_("Basic strategy"), _("Follows the chart, and never insures.")),
            "perfect": (_("Perfect play"), _("Makes the best move for the cards not yet seen.")),
        }.get(kind) or super().player_words(kind)

    def appraise(self, rules: Rules) -> list[Row]:
        from tui.games.blackjack import odds

        return odds.edge_rows(rules, odds.house_edge(rules))

    def unit(self) -> str:
        return _("bets a round")

    def odds_options(self) -> Mapping[str, str]:
        from tui.games.blackjack import odds

        return odds.options()

    def odds(self, rules: Rules, options: Mapping[str, str]) -> Report | Refusal:
        from tui.games.blackjack import odds

        return odds.report(rules, options)


HOST = BlackjackHost()
