"""The duel's words, as the room asks for them."""

from collections.abc import Mapping

from rules.duel.game import GAME
from rules.duel.house_rules import Rules
from rules.duel.moves import Play
from rules.duel.view import View
from rules.game import Beat, Player
from rules.house_rules import Value
from rules.moves import Legal, Move
from rules.refusal import Refusal
from saves.store import Facts
from tui.games.duel import _, help, narration, pgettext
from tui.host import Host, Report
from tui.text.layout import Row
from tui.text.notation import amount, loss_text
from tui.text.seating import Seating, told_apart

_SPELLINGS = {
    "play": "p, 出, 出牌, 打",
    "play R": "r, reverse, 回转, 迴轉, 回轉",
    "rematch": "m, again, 再来, 再來, 再来一场, 再來一場, 再来一局, 再來一局",
    # A number that is no card is answered with the cards in hand.
    **{f"play {digit}": digit for digit in "0123456789一二三四五六"},
}


class DuelHost(Host[View]):
    game = GAME
    spellings = _SPELLINGS
    opponents = ("random", "greedy", "tricky", "perfect")
    simulated = ("perfect", "tricky")

    def narrate(self, beat: Beat[View], seating: Seating) -> list[Row]:
        return narration.narrate(*beat, seating)

    def describe(self, view: View, seating: Seating) -> list[Row]:
        return narration.describe(view, seating)

    def help(self, rules: Rules) -> list[Row]:
        return help.rules_help(rules)

    def names(self, players: tuple[Player, ...]) -> tuple[str, ...]:
        return told_apart(super().names(players))

    def refusal(self, refusal: Refusal) -> str | None:
        if refusal == Refusal("not-now", ("play",)):
            return _("The match is over. Type “rematch” for another.")
        if refusal == Refusal("not-now", ("rematch",)):
            return _("This match is not over yet.")
        if refusal.code == "card-played-too-often" and refusal.values[0] == "host":
            return _("The host plays {1} too often: each hand holds only {2}.").format(*refusal.values)
        return super().refusal(refusal)

    def refusal_words(self) -> Mapping[str, str]:
        return {
            "already-played": _("Your card for this turn is already down."),
            "not-in-hand": _("“{0}” is not in your hand. You hold {1}."),
            "bad-duel-card": _("“{0}” is not a card of the duel. Choose from 1, 2, 3, 4, 5, 6 and R."),
            "uneven-turns": _("Give both sides as many cards: the host has {0} and the guest {1}."),
            "card-played-too-often": _("The guest plays {1} too often: each hand holds only {2}."),
            "match-already-over": _("That match is over after {0} turns. Leave out the cards after those."),
        }

    def advice(self, view: View, legal: Legal, seating: Seating) -> list[Row]:
        from tui.games.duel import advice

        return advice.rows(view, seating)

    def verb_words(self, verb: str) -> str:
        return pgettext("typed", "play") if verb == Play.verb else _("Rematch")

    def move_words(self, move: Move, seating: Seating) -> str:
        return narration.playing(move.card) if isinstance(move, Play) else _("Rematch")

    def cost_words(self, cost: float) -> str:
        return _("{cost} match points").format(cost=loss_text(cost))

    def facts(self, view: View) -> Facts:
        # The person's matches come first; between friends, those of seat 1.
        near, far = view.sides(view.you or ("host" if view.host.seat == 1 else "guest"))
        return {
            "match": view.match,
            "round": view.round,
            "playing": view.winner is None,
            "won": near.score,
            "lost": far.score,
        }

    def standing(self, facts: Facts) -> str:
        text = (
            _("match {match}, round {round}, score {won}–{lost}")
            if facts["playing"]
            else _("after match {match}, score {won}–{lost}")
        )
        return text.format_map({key: amount(int(facts[key])) for key in ("match", "round", "won", "lost")})

    def player_words(self, kind: str) -> tuple[str, str]:
        return help.player_words(kind) if kind in self.opponents else super().player_words(kind)

    def rule_words(self, key: str) -> tuple[str, str]:
        return _("Tied rounds"), _(
            "A tied round goes to no one, which is fair to both. In the original game it goes to the guest, "
            "or to the host while low wins."
        )

    def value_words(self, key: str, value: Value) -> str:
        return _("to no one") if value == "void" else _("to the guest")

    def appraise(self, rules: Rules) -> list[Row]:
        from tui.games.duel import odds

        return odds.appraisal(rules)

    def unit(self) -> str:
        return _("match points (win +1, loss -1)")

    def odds_options(self) -> Mapping[str, str]:
        return {
            "host": _('the cards that the host has shown, in order, such as "3 R"'),
            "guest": _('those of the guest, such as "6 2"'),
        }

    def odds(self, rules: Rules, options: Mapping[str, str]) -> Report | Refusal:
        from tui.games.duel import odds

        return odds.report(rules, options)


HOST = DuelHost()
