"""Why a blackjack move or position was refused."""

from rules.refusal import Refusal
from tui.games.blackjack import _


def words(refusal: Refusal) -> str | None:
    if refusal.code in ("bad-arguments", "no-arguments") and refusal.values[0] == "bet":
        return _(
            "A bet is a whole number of chips, in digits, such as “bet 10”, or “bet 10 25 5” "
            "for up to three spots."
        )
    text = {
        "bet-out-of-range": _("Bet a whole number from {0:,} to {1:,}."),
        "bets-above-chips": _("Those bets come to {0:,}, and you have {1:,}."),
        "most-spots": _("At this table you may play no more than {0} spots."),
        "one-spot": _("At this table you play one spot."),
        "sitting-alone": _("Nobody else is at this table, so there is no round to sit out."),
        "banker-seats-one": _("The banker table seats one player. Choose another for company."),
        "minimum-above-maximum": _("The smallest bet, {0:,}, cannot be above the largest, {1:,}."),
        "minimum-above-chips": _("The smallest bet, {0:,}, cannot be above the starting chips, {1:,}."),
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
        "no-round-left": _("Those cards leave fewer than the {0} that a deal takes."),
        "indices-take-no-cards": _("--indices is for the whole table, so it takes no cards."),
        "dealer-has-natural": _("Every card left gives the dealer blackjack, so the hand is never played."),
    }.get(refusal.code)
    return text and text.format(*refusal.values)
