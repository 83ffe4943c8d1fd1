"""The rules, for someone who has never played. With the keys, they must fit one screen of 80x24."""

from rules.duel.house_rules import Rules
from tui.games.duel import _, pgettext
from tui.text.layout import Row


def tie_rule(rules: Rules) -> str:
    if rules.ties == "void":
        return _("A round with equal sums goes to no one.")
    return _("Equal sums go to the guest, or to the host while low wins.")


def rules_help(rules: Rules) -> list[Row]:
    topics = {
        pgettext("help", "Cards"): _(
            "Each side has 1 1 2 2 3 3 4 5 6 and two Reverses (R), to last the whole match. "
            "Both hands are open, and a card once played is gone."
        ),
        pgettext("help", "Turn"): _("Each lays one card face down. Then both are turned over together."),
        pgettext("help", "Round"): _("Three turns. The higher sum wins: 4 2 5 beats 3 1 1, by 11 to 5."),
        _("Reverse"): _(
            "Counts 0, and turns the round upside down: the lower sum wins. "
            "Another, from either side, turns it back. Each round starts high."
        ),
        pgettext("help", "Tie"): tie_rule(rules),
        pgettext("help", "Match"): _("Two rounds win it; after three, the side with more, or it is drawn."),
        pgettext("help", "Tip"): _("Win by a little, lose by a lot, and count their Reverses."),
    }
    credit = Row(_("The rules follow the game at github.com/weizhliu/card."), "dim")
    return [*(Row(text, lead=topic) for topic, text in topics.items()), credit]


def player_words(kind: str) -> tuple[str, str]:
    return {
        "random": (_("Random"), _("Plays any card, as if it drew them blind.")),
        "greedy": (_("Greedy"), _("Plays its highest card, or its lowest while low wins.")),
        "tricky": (
            _("Tricky"),
            _("Plans each round to win it cheaply, and holds its Reverses back. It can be beaten."),
        ),
        "perfect": (
            _("Perfect"),
            _("Has solved the game. You can win a match, but no way of playing beats it in the long run."),
        ),
    }.get(kind, (kind, ""))
