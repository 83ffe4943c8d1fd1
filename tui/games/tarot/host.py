"""Tarot's words, as the room asks for them."""

from collections.abc import Iterator, Mapping

from rules.game import Beat
from rules.house_rules import Value
from rules.moves import Legal, Move
from rules.refusal import Refusal
from rules.tarot.game import GAME
from rules.tarot.house_rules import Rules
from rules.tarot.view import View
from saves.store import Entry, Facts
from tui.games.tarot import _, card_names, help, journal_index, narration, ngettext, typed
from tui.host import Host
from tui.text.layout import Row
from tui.text.seating import Seating


class TarotHost(Host[View]):
    game = GAME
    spellings = typed.SPELLINGS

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
                return _("{card} is not among the 22 majors.").format(card=card_names.card_name(card))
            case "card-already-laid", (str(card),):
                return _("{card} is already in the spread.").format(card=card_names.card_name(card))
            case "unknown-card", (str(name),):
                return _unknown_card(name.replace("-", " "))
        return super().refusal(refusal)

    def refusal_words(self) -> Mapping[str, str]:
        return {
            "bad-cut": _(
                "Give the sizes of two piles. Each of the three needs at least {0} of the {1} cards."
            ),
            "draw-out-of-range": _("Draw a card from {0} to {1}."),
            "no-reversals": _("This reading has no reversals."),
            "text-too-long": _("That is {0:,} characters, and the limit is {1:,}."),
            "bad-character": _("The text holds a character that cannot be kept ({0})."),
        }

    def respell(self, line: str) -> str:
        return typed.respell(line)

    def listed(self, legal: Legal) -> list[str]:
        return typed.listed(legal)

    def move_words(self, move: Move, seating: Seating) -> str:
        return narration.move_name(move)

    def facts(self, view: View) -> Facts:
        return journal_index.facts(view)

    def standing(self, facts: Facts) -> str:
        text = _("{spread}, finished") if facts["finished"] else _("{spread}, under way")
        return text.format(spread=card_names.spread(str(facts["spread"])).name)

    def rule_words(self, key: str) -> tuple[str, str]:
        return help.rule_words(key)

    def value_words(self, key: str, value: Value) -> str:
        return help.value_words(key, value) or super().value_words(key, value)

    def appraise(self, rules: Rules) -> list[Row]:
        spread, count = card_names.spread(rules.spread), len(rules.positions)
        size = ngettext("{count} card", "{count} cards", count).format(count=count)
        return [Row(spread.name, "accent", right=size), Row(spread.about)]

    def export(self, entry: Entry) -> Iterator[str]:
        from tui.games.tarot.markdown import reading

        return reading(entry)


def _unknown_card(name: str) -> str:
    if card := card_names.card_like(name):
        text = _("“{typed}” is not a tarot card. Did you mean {card}?")
        return text.format(typed=name, card=card_names.card_name(card))
    return _("“{0}” is not a tarot card. Write a name, such as The Star or 3 of Cups.").format(name)


HOST = TarotHost()
