"""Blackjack's statistics: results, accuracy, and luck against skill. Also its words for replay."""

from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from typing import TYPE_CHECKING, Any, get_args

from rules.blackjack.grading import bets_against, misses
from rules.blackjack.hands import Outcome
from rules.blackjack.stats import luck_range
from rules.blackjack.view import View
from tui.games.blackjack import _, coaching, narration, pgettext
from tui.games.blackjack.kept_ramp import kept_ramp, trouble_rows
from tui.text.figures import Figures, Series, Statistics, Terms, Tutor, accuracy, line, share, signed
from tui.text.layout import Row, heading, pad
from tui.text.notation import amount, cards_text

if TYPE_CHECKING:
    from textual.screen import Screen

    from tui.paint.felt import Felt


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
    data["accuracy"], graded = accuracy(grades, _("Luck and skill"), _right_moves(grades))
    data["ramp"], data["missed"] = None, None
    if grades and graded:
        # The three parts add up to the result: luck is what the other two do not explain.
        house, mistakes = round(grades["expected"], 2), round(grades["gain"] - grades["cost"], 2) + 0
        data |= {"house": house, "mistakes": mistakes, "luck": round(float(net) - house - mistakes, 2)}
        data["luck_range"] = round(luck_range(counts), 2)
        graded += [
            signed(_("Right play would expect"), house),
            signed(_("Your departures") if mistakes > 0 else _("Your mistakes"), mistakes),
            signed(_("Luck, usually ±{chips}").format(chips=amount(round(data["luck_range"]))), data["luck"]),
        ]
        data["missed"] = [
            {"table": table, "cell": topic.key, "met": cell.met, "missed": cell.missed}
            for table, cells in misses(grades).items()
            for topic, cell in cells.items()
            if cell.missed
        ]
    if grades and (ramp := kept_ramp()) and (bets := bets_against(ramp, grades)):
        data["ramp"] = {key: bets[key] for key in ("right", "high", "low")}
        graded += [
            Row(),
            heading(_("Bets against your ramp")),
            line(_("As it says"), share(bets["right"], bets.total())),
            line(_("Too high"), share(bets["high"], bets.total())),
            line(_("Too low"), share(bets["low"], bets.total())),
        ]
    trouble = trouble_rows()
    data["ramp_problem"] = trouble[-1].text if trouble else None
    graded += [Row(), *trouble] if trouble else []
    return Figures(data, [*rows, *graded], _("Chips, round by round"), _("Winnings, round by round"))


def _right_moves(grades: Counter[str] | None) -> str:
    """What they are called says which standard they were graded against."""
    if grades and grades["by:chart"]:
        return _("Moves by the chart")
    return _("Best moves") if grades and grades["by:perfect"] else _("Moves by the indices")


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


def _felt() -> "Felt[View]":
    from tui.games.blackjack.felt import BlackjackFelt

    return BlackjackFelt(counting=True)


def _misses_page(grades: Counter[str]) -> Callable[[], "Screen[None]"] | None:
    found = misses(grades)

    def page() -> "Screen[None]":
        from tui.games.blackjack.misses import MissesPage

        return MissesPage(found)

    return page if found else None


STATISTICS = Statistics(
    figures, terms, tutor=Tutor(coaching.standard_of, _felt, coaching.review, _misses_page)
)
