"""Zha Jin Hua's statistics: winnings blind and seen, and against each opponent. Also its words for replay."""

from collections import Counter
from typing import Any

from rules.zhajinhua.view import View
from tui.games.zhajinhua import _, cast, ngettext, pgettext
from tui.text.figures import Figures, Series, Statistics, Terms, accuracy, line, opponents, share, signed
from tui.text.layout import Row, heading, pad
from tui.text.notation import amount, cards_text


def figures(counts: Counter[str], grades: Counter[str] | None) -> Figures:
    def record(prefix: str) -> dict[str, int]:
        return {key: round(counts[prefix + key]) for key in ("hands", "won", "net")}

    def in_hands(name: str, hands: float) -> str:
        text = ngettext("{name}, {count} hand", "{name}, {count} hands", round(hands))
        return text.format(name=name, count=amount(round(hands)))

    data: dict[str, Any] = {**record(""), "blind": record("blind_"), "seen": record("seen_"), "opponents": []}
    rows = [
        heading(_("Results")),
        line(_("Hands played"), amount(data["hands"])),
        line(_("Pots won"), share(counts["won"], counts["hands"])),
        signed(_("Won or lost"), counts["net"]),
        signed(in_hands(_("Stayed blind"), counts["blind_hands"]), counts["blind_net"]),
        signed(in_hands(_("Looked"), counts["seen_hands"]), counts["seen_net"]),
        Row(),
        heading(_("Against each opponent")),
    ]
    for key, who, name in opponents(counts, cast.player_words):
        hands, net = round(counts[f"hands_against:{key}"]), round(counts[f"net_against:{key}"], 2)
        data["opponents"].append(who | {"hands": hands, "net": net})
        rows.append(signed(in_hands(name, hands), net))
    data["accuracy"], graded = accuracy(grades, _("In the expert's eyes"))
    return Figures(data, [*rows, *graded], _("Chips, hand by hand"), _("Winnings, hand by hand"))


def terms() -> Terms:
    trying = _(
        "Opens a practice table just before your next move in a finished hand. The cards that you saw stay "
        "where they were, and the rest are shuffled anew. The original game is not touched."
    )
    series = Series(
        pgettext("key", "Hand"), _("Every hand"), _("Hands, mistakes and pots"), _("Biggest pots"), _gist
    )
    return Terms(_("The end of the hand."), trying, _("{name}, hand {number} again"), series)


def _gist(view: View) -> str:
    return pad(cards_text(view.cards) if view.cards else pgettext("gist", "Blind"), 10) if view.seat else ""


STATISTICS = Statistics(figures, terms)
