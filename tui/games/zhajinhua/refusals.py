"""Why a move or a hand of Zha Jin Hua was refused."""

from rules.refusal import Refusal
from rules.zhajinhua.moves import Compare, Raise
from tui.games.zhajinhua import _


def words(refusal: Refusal) -> str | None:
    if refusal == Refusal("not-now", ("deal",)):
        return _("This hand is not over yet.")
    if refusal.code in ("no-arguments", "bad-arguments"):
        if refusal.values[0] == Raise.verb:
            return _("Say how many antes the stake goes to: “raise 2” or “raise 5”.")
        if refusal.values[0] == Compare.verb:
            return _("Say whom to compare with: one player's name, or the number of their seat.")
    text = {
        "already-looked": _("You have already looked."),
        "ante-over-chips": _("The ante ({0:,}) cannot be more than the chips ({1:,})."),
        "bad-compare": _("Compare with the seat of someone else who is still in: {0}."),
        "bad-raise": _("A raise names the new stake in antes. Choose from {0}."),
        "can-still-call": _("You can still pay the call of {0:,}, so you cannot go all in."),
        "compare-too-early": _("A compare must wait for lap 2, or until only two are left."),
        "game-over": _("The game is over."),
        "look-too-early": _("Nobody may look before lap {0}."),
        "need-three-cards": _("A hand has three cards, not {0}."),
        "no-hand": _('Give three cards, such as --hand "As Kd 9c".'),
        "not-now": _("No hand is in play. Deal first."),
        "not-enough-chips": _("That costs {0:,}, which is more than you have."),
        "stake-at-top": _("The stake is already at the top."),
    }.get(refusal.code)
    return text and text.format(*refusal.values)
