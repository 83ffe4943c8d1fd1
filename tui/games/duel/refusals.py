"""Why a card or a position of the duel was refused."""

from rules.refusal import Refusal
from tui.games.duel import _


def words(refusal: Refusal) -> str | None:
    if refusal == Refusal("not-now", ("play",)):
        return _("The match is over. Type “rematch” for another.")
    if refusal == Refusal("not-now", ("rematch",)):
        return _("This match is not over yet.")
    if refusal.code == "card-played-too-often" and refusal.values[0] == "host":
        return _("The host plays {1} too often: each hand holds only {2}.").format(*refusal.values)
    text = {
        "already-played": _("Your card for this turn is already down."),
        "not-in-hand": _("“{0}” is not in your hand. You hold {1}."),
        "bad-duel-card": _("“{0}” is not a card of the duel. Choose from 1, 2, 3, 4, 5, 6 and R."),
        "uneven-turns": _("Give both sides as many cards: the host has {0} and the guest {1}."),
        "card-played-too-often": _("The guest plays {1} too often: each hand holds only {2}."),
        "match-already-over": _("That match is over after {0} turns. Leave out the cards after those."),
    }.get(refusal.code)
    return text and text.format(*refusal.values)
