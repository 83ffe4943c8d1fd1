"""The master: the solved game for two where that applies, and otherwise the expert. See `accounts`."""

from rules.chance import Dice
from rules.moves import Legal, Move
from rules.zhajinhua.accounts import is_solved
from rules.zhajinhua.expert import expert
from rules.zhajinhua.moves import Call, Compare, Fold, Look, Raise
from rules.zhajinhua.solved_table import weights
from rules.zhajinhua.tree import Choice, bucket, locate
from rules.zhajinhua.view import View


def master(view: View, legal: Legal, dice: Dice) -> Move:
    # Neither of these changes during a hand, so a hand is played in one way throughout.
    solved, account = is_solved(view.rules, view.seats), view.accounts[view.me.seat - 1]
    if solved and not account.may_exploit(view.rules.ante) and (moves := mix(view)):
        return dice.weighted(list(moves), list(moves.values()))
    return expert(view, legal, dice)


def mix(view: View) -> dict[Move, float]:
    """The chance of each move in the solved game.

    It is empty where the table's own play never leads with these cards. That happens when a hand is tried
    again with the unseen cards shuffled anew.
    """
    # Within a lap the seats take turns, and a look comes before the move that follows it.
    acts = sorted((act for seat in view.live for act in view.seats[seat - 1].moves), key=lambda act: act.lap)
    stage, history = locate(Choice(act.move, act.raised_to) for act in acts)
    row = weights(stage, history, bucket(view.cards) if view.cards else 0)
    return {_move(view, choice): n / sum(row) for choice, n in zip(stage.choices, row, strict=True) if n}


def _move(view: View, choice: Choice) -> Move:
    if choice.raised_to:
        return Raise(choice.raised_to)
    return {"look": Look(), "fold": Fold(), "call": Call(), "compare": Compare(view.rivals[0])}[choice.verb]
