"""The rules that can be drilled: the presets, those of the player's saves, and any made up for the drills."""

from collections.abc import Callable
from contextlib import suppress

from rules.blackjack.house_rules import Rules
from rules.blackjack.topics import STRATEGY_KEYS, changed_keys, table_name
from rules.house_rules import spelled
from saves import folder
from saves.problem import Problem
from saves.store import SaveStore
from tui.games.blackjack import _, help
from tui.screens.form import Form
from tui.text.layout import dotted
from tui.widgets.menu import Item

# A save must be read to learn its rules, so only this many are, the last played first.
MOST_SAVES = 40


def played_tables(store: SaveStore) -> list[Rules]:
    """A save that cannot be read is passed over: the list of saves says what is wrong with it."""
    found: dict[str, Rules] = {}
    with suppress(Problem):
        for entry in [entry for entry in store.entries() if entry.game == "blackjack"][:MOST_SAVES]:
            with suppress(Problem):
                rules = folder.reader(entry.path, store.games)(folder.newest(entry.path))[2].rules
                if isinstance(rules, Rules):
                    found.setdefault(table_name(rules), rules)
    return list(found.values())


def differences(rules: Rules) -> str:
    """How the rules differ from their preset, beyond the decks and soft 17, which the title gives."""

    def words(key: str) -> str:
        value = spelled(getattr(rules, key))
        said = {"true": _("yes"), "false": _("no"), "any": _("any two cards")}.get(value, value)
        return _("{rule}: {value}").format(rule=help.rule_words(key)[0], value=said)

    return dotted(*(words(key) for key in changed_keys(rules) if key not in ("decks", "soft17")))


class RulesForm(Form):
    """The form for a new table, cut down to the rules that can change a move."""

    def __init__(self, rules: Rules, chosen: Callable[[Rules], object]) -> None:
        super().__init__("blackjack", rules)
        self._preset, self._chosen = rules.table, chosen

    def headline(self) -> tuple[str, str, str]:
        return _("Drills"), _("Rules"), ""

    def items(self) -> list[Item]:
        wanted = ("table", *(f"rule-{key}" for key in STRATEGY_KEYS))
        start, *others = super().items()
        return [start, Item(), *(item for item in others if item.name in wanted)]

    def action_start(self) -> None:
        if self.on_top and isinstance(self.order.rules, Rules):
            self.dismiss()
            self._chosen(self.order.rules)
