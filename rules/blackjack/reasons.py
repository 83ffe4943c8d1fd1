"""Why the best move is best: a code for one true sentence, and the figures that the sentence needs."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.blackjack.decide import compare
from rules.blackjack.hands import count
from rules.blackjack.odds import analyse
from rules.blackjack.odds.position import ACE, BUST, MOST_DRAWN, NATURAL, TEN, TIE, Odds, Position, cards_of

Code = Literal[
    # Before the hand is played.
    "insurance-pays",  # `tens` of the `unseen` cards are tens: more than one in three.
    "insurance-loses",  # `tens` of the `unseen` cards are tens: no more than one in three.
    "insurance-takes-chips",  # More than one in three, but the hand has a better use for the chips.
    "insurance-last-card",  # The share of tens misleads, for the dealer's card may come from the discards.
    "deal-favours-you",  # At `banker`, each chip bet on this deal wins `value` on average.
    "deal-favours-dealer",  # Each chip bet loses `value` on average, which may be 0.
    # Stand.
    "natural",  # Nothing beats it.
    "stand-forced",  # The hand may take no more cards.
    "stand-ahead",  # Standing on `total` wins (`win`) more often than it loses (`lose`).
    "stand-dealer-may-bust",  # `total` wins only by a likely `dealer_bust`, but a hit may bust (`bust`).
    "stand-hit-too-risky",  # `total` is no favourite, but a hit may bust (`bust`).
    "stand-no-better",  # `total` is no favourite, but another card would not help on average.
    # Hit.
    "hit-cannot-bust",  # No card that can come busts hard `total`.
    "hit-soft-behind",  # Soft `total` loses (`lose`) more often than it wins (`win`), and no card busts it.
    "hit-soft-free",  # Soft `total` is not behind, but a card cannot bust it, and helps on average.
    "hit-keeps-options",  # The hand is a favourite, but a double would stop `total` at one card.
    "hit-worth-the-risk",  # Standing on `total` wins only `win`, which is worse than risking a bust (`bust`).
    # Double.
    "double-strong-total",  # From hard `total`, one card wins more often than it loses.
    "double-soft",  # One card cannot bust soft `total`, and leaves it a favourite (`dealer_bust`).
    # Split. `other` is the value of the best move that keeps the pair.
    "split-aces",  # Two hands that each start from an ace are worth more than one soft 12.
    "split-turns-the-odds",  # Kept together, `total` is a loser; apart, the two hands win on average.
    "split-wins-more",  # `total` is no loser, but two hands win more.
    "split-loses-less",  # The hand wins nothing either way, but two hands lose less than `total` does.
    # Surrender.
    "surrender",  # Played on at its best, `total` is worth `other`, which is worse than losing half the bet.
    # Any move.
    "tie",  # With the cards that are left, another move is worth just as much.
    "for-the-next-hand",  # Another move is better for this hand alone, but costs the other bets more.
]

# From a full shoe, an upcard of 2 to 6 busts more often than this, and any other less often.
WEAK_DEALER = 0.3


class Reason(Struct, frozen=True):
    """`total`, `tens` and `unseen` are whole numbers; `value` and `other` are in first bets; all other values
    are chances from 0 to 1."""

    code: Code
    values: Mapping[str, float] = {}


def why(p: Position, odds: Odds, best: str) -> Reason:
    total, soft = count(cards_of(p.hand))
    ends = [(compare(p.rules, total, end), chance) for end, chance in enumerate(odds.dealer[:NATURAL])]
    win = sum(chance for result, chance in ends if result == "win")
    lose = sum(chance for result, chance in ends if result == "lose") + odds.dealer[NATURAL]
    bust = sum(chance for rank, chance in p.next_card().items() if sum(p.hand) + rank > 21)
    other = max((value for verb, value in odds.ev.items() if verb not in (best, "surrender")), default=0.0)
    dealer_bust = odds.dealer[BUST]

    def because(code: Code, **values: float) -> Reason:
        return Reason(code, {"total": total, **values})

    if sum(value >= odds.ev[best] - TIE for value in odds.ev.values()) > 1:
        return because("tie")
    if p.waiting or (p.shoe <= MOST_DRAWN and (p.stood or p.insured)):
        alone = analyse(replace(p, waiting=(), stood=(), insured=False)).ev
        if alone[best] < max(alone.values()) - TIE:
            return because("for-the-next-hand")
    match best:
        case "stand" if p.rules.casino and p.hands == 1 and p.hand == (ACE, TEN):
            return because("natural")
        case "stand" if len(p.moves) == 1:
            return because("stand-forced")
        case "stand" if bust and total < 17 and dealer_bust >= WEAK_DEALER and not p.rules.banker:
            return because("stand-dealer-may-bust", dealer_bust=dealer_bust, bust=bust)
        case "stand" if win > lose:
            return because("stand-ahead", win=win, lose=lose)
        case "stand" if bust:
            return because("stand-hit-too-risky", bust=bust)
        case "stand":
            return because("stand-no-better")
        case "hit" if bust:
            return because("hit-worth-the-risk", win=win, bust=bust)
        case "hit" if soft:
            return because("hit-soft-behind" if lose > win else "hit-soft-free", win=win, lose=lose)
        case "hit" if total >= 9 and "double" in p.moves and odds.ev["hit"] > 0:
            return because("hit-keeps-options")
        case "hit":
            return because("hit-cannot-bust")
        case "double" if soft:
            return because("double-soft", dealer_bust=dealer_bust)
        case "double":
            return because("double-strong-total")
        case "split" if p.hand[0] == ACE:
            return because("split-aces", other=other)
        case "split" if odds.ev["split"] <= 0:
            return because("split-loses-less", other=other)
        case "split":
            return because("split-turns-the-odds" if other < 0 else "split-wins-more", other=other)
    return because("surrender", other=other)
