"""Blackjack's statistics: results, accuracy, and luck against skill. Also its words for replay."""

from collections import Counter
from decimal import Decimal
from typing import Any, get_args

from rules.blackjack.hands import Outcome
from rules.blackjack.stats import luck_range
from rules.blackjack.view import View
from tui.games.blackjack import _, narration, pgettext
from tui.text.figures import Figures, Series, Statistics, Terms, accuracy, line, share, signed
from tui.text.layout import heading, pad
from tui.text.notation import amount, cards_text


def figures(counts: Counter[str], grades: Counter[str] | None) -> Figures:
    hands = {outcome: round(counts[f"hands:{outcome}"]) for outcome in get_args(Outcome)}
    net = Decimal(round(counts["net_tenths"])) / 10
    data: dict[str, Any] = {
        key: round(counts[key]) for key in ("rounds", "bets", "doubles", "splits", "restarts")
    }
    data |= {"net": net, "hands": hands, "house": None, "mistakes": None, "luck": None, "luck_range": None}
    rows = [
        heading(_("Results")),
        line(_("Rounds"), amount(data["rounds"])),
        line(_("First bets in all"), amount(data["bets"])),
        signed(_("Won or lost"), float(net)),
        line(_("Hands, splits included"), amount(sum(hands.values()))),
        *(
            line(narration.outcome_name(key), share(count, sum(hands.values())))
            for key, count in hands.items()
        ),
    ]
    data["accuracy"], graded = accuracy(grades, _("Luck and skill"))
    if grades and graded:
        # The three parts add up to the result: luck is what the other two do not explain.
        house, mistakes = round(grades["expected"], 2), 0 - round(grades["cost"], 2)
        data |= {"house": house, "mistakes": mistakes, "luck": round(float(net) - house - mistakes, 2)}
        data["luck_range"] = round(luck_range(counts), 2)
        graded += [
            signed(_("Best play would expect"), house),
            signed(_("Your mistakes"), mistakes),
            signed(_("Luck"), data["luck"]),
            line(_("Usual luck, 19 times in 20"), "±" + amount(round(data["luck_range"]))),
        ]
    return Figures(data, [*rows, *graded], _("Chips, round by round"), _("Winnings, round by round"))


def terms() -> Terms:
    trying = _(
        "Opens a practice table just before your next move in a finished round. The cards that you saw stay "
        "where they were, and the rest of the shoe is shuffled anew. The original game is not touched."
    )
    series = Series(
        pgettext("key", "Round"), _("Every round"), _("Rounds, mistakes and bets"), _("Biggest bets"), _gist
    )
    return Terms(_("The end of the round."), trying, _("{name}, round {number} again"), series)


def _gist(view: View) -> str:
    if not (view.hands and view.dealer.cards):
        return ""
    hand = view.hands[view.active if view.phase == "playing" else 0]
    text = _("{cards} v {up}").format(cards=cards_text(hand.cards), up=cards_text(view.dealer.cards[:1]))
    return pad(text, 20)


STATISTICS = Statistics(figures, terms)
