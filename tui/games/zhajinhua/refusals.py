"""Why a move or a hand of Zha Jin Hua was refused."""

from rules.refusal import Refusal
from rules.zhajinhua.moves import IN_A_HAND, Compare, Raise
from tui.games.zhajinhua import _
from tui.live.company import NewGame


def words(refusal: Refusal) -> str | None:
    if refusal == Refusal("not-now", (NewGame.verb,)):
        return _("This game is not over yet.")
    if refusal.code == "not-now" and not any(refusal.values == (move.verb,) for move in IN_A_HAND):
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
        "bad-seat": _("Choose a seat that someone is in: {0}."),
        "bad-stakes": _("Stakes are up to {0} rising numbers to {1}, such as 1-2-5."),
        "broke": _("You cannot pay the ante."),
        "chair-is-free": _("There is an empty chair already."),
        "chair-not-free": _("That is no empty chair."),
        "you-sit-out": _("You are sitting out."),
        "last-person": _("The last person at the table has to stay."),
        "no-chair": _("All six seats are taken."),
        "no-rebuys": _("There are no rebuys at this table."),
        "not-begun": _("No hand has been played yet."),
        "not-broke": _("You can buy in again only when you cannot pay the ante."),
        "not-sitting-out": _("That player is not sitting out."),
        "nothing-to-show": _("You have no cards left to show."),
        "sitting-out": _("That player is sitting out."),
        "still-blind": _("At this table, a player who has looked may not challenge one who is blind."),
        "too-few-players": _("A hand needs two players, and one of them a person."),
        "too-many-gone": _("{0} players have come and gone. Start a new game."),
        "can-still-call": _("You can still pay the call of {0:,}, so you cannot go all in."),
        "compare-too-early": _("A compare must wait for lap {0}, or until only two are left."),
        "game-over": _("The game is over."),
        "look-too-early": _("Nobody may look before lap {0}."),
        "need-three-cards": _("A hand has three cards, not {0}."),
        "no-hand": _('Give three cards, such as --hand "As Kd 9c".'),
        "not-now": _("No hand is in play. Deal first."),
        "not-enough-chips": _("That costs {0:,}, which is more than you have."),
        "stake-at-top": _("The stake is already at the top."),
    }.get(refusal.code)
    return text and text.format(*refusal.values)
