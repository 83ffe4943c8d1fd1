"""The opponents: three characters for a casual game, eight plain yardsticks, the expert and the master."""

from rules.chance import Dice
from rules.game import Bot
from rules.moves import Legal, Move
from rules.zhajinhua.expert import expert
from rules.zhajinhua.hands import kind, percentile
from rules.zhajinhua.master import master
from rules.zhajinhua.moves import AllIn, Call, Compare, Deal, Fold, Look, Raise
from rules.zhajinhua.tallies import usual_rung
from rules.zhajinhua.view import View

LOOK, CALL, FOLD, DEAL = Look(), Call(), Fold(), Deal()


def _stay(legal: Legal) -> Move:
    return CALL if CALL in legal else AllIn()


def _raises(legal: Legal) -> list[Move]:
    return [move for move in legal if isinstance(move, Raise)]


def _compares(legal: Legal) -> list[Move]:
    return [move for move in legal if isinstance(move, Compare)]


def _raise_one_rung(legal: Legal) -> Move:
    return (_raises(legal) or [_stay(legal)])[0]


def _raise_to_top(legal: Legal) -> Move:
    return (_raises(legal) or [_stay(legal)])[-1]


def _compare(legal: Legal, dice: Dice) -> Move:
    return dice.pick(_compares(legal) or [_stay(legal)])


def _look(legal: Legal) -> Move:
    """In the laps that must be played blind, a bot that wants to look calls."""
    return LOOK if LOOK in legal else _stay(legal)


def novice(view: View, legal: Legal, dice: Dice) -> Move:
    """Cannot wait to look, falls for any picture card, and pays to see how it ends."""
    if view.cards is None:
        return _look(legal) if dice.random() < 0.85 else _stay(legal)
    rank = percentile(view.rules, view.cards)
    if rank > 0.85 and dice.random() < 0.6:
        return _raise_one_rung(legal)
    if rank < 0.3 + 0.04 * usual_rung(view.rung, view.rules.rungs) and dice.random() < 0.65:
        return FOLD
    return _compare(legal, dice) if view.lap > 2 and rank < 0.95 and dice.random() < 0.4 else _stay(legal)


def cautious(view: View, legal: Legal, dice: Dice) -> Move:
    """Looks at once, wants more as the stake and the crowd grow, compares early and never bluffs."""
    if view.cards is None:
        return _look(legal)
    rank = percentile(view.rules, view.cards)
    worries = sum(view.seats[seat - 1].looked for seat in view.rivals)
    if rank < 0.68 + 0.03 * usual_rung(view.rung, view.rules.rungs) + 0.02 * worries:
        return FOLD
    if rank > 0.92 and view.lap < 5:
        return _raise_one_rung(legal) if dice.random() < 0.7 else _stay(legal)
    return _compare(legal, dice) if view.lap > 2 and rank < 0.98 else _stay(legal)


def bold(view: View, legal: Legal, dice: Dice) -> Move:
    """Stays blind for laps on end, drives the stake up, and may carry on with nothing."""
    if view.cards is None:
        if dice.random() < 0.15 * view.lap:
            return _look(legal)
        return _raise_one_rung(legal) if dice.random() < 0.45 else _stay(legal)
    rank = percentile(view.rules, view.cards)
    if rank < 0.5:
        return _raise_to_top(legal) if dice.random() < 0.35 else FOLD
    if rank < 0.92 and view.lap > 3 and dice.random() < 0.5:
        return _compare(legal, dice)
    return _raise_to_top(legal) if rank > 0.7 else _stay(legal)


def caller(view: View, legal: Legal, dice: Dice) -> Move:
    return _stay(legal)


def raiser(view: View, legal: Legal, dice: Dice) -> Move:
    return _raise_to_top(legal)


def random(view: View, legal: Legal, dice: Dice) -> Move:
    if LOOK in legal and dice.random() < 0.5:
        return LOOK
    families: list[list[Move]] = [[FOLD], [_stay(legal)], _raises(legal), _compares(legal)]
    return dice.pick(dice.pick([moves for moves in families if moves]))


def tight(view: View, legal: Legal, dice: Dice) -> Move:
    if view.cards is None:
        return _look(legal)
    match kind(view.rules, view.cards):
        case "high-card":
            return FOLD
        case "pair":
            return _compare(legal, dice) if view.lap >= 3 else _stay(legal)
    return _raise_one_rung(legal)


def rock(view: View, legal: Legal, dice: Dice) -> Move:
    if view.cards is None:
        return _look(legal)
    return _raise_to_top(legal) if percentile(view.rules, view.cards) >= 1 - 0.28 else FOLD


def bluffer(view: View, legal: Legal, dice: Dice) -> Move:
    return LOOK if LOOK in legal else _raise_to_top(legal)


def limpet(view: View, legal: Legal, dice: Dice) -> Move:
    """Clings to a blind player with almost anything, and believes anyone who has looked."""
    return _look(legal) if view.cards is None else _cling(view, legal, dice, 0.83, 0.95)


def lurker(view: View, legal: Legal, dice: Dice) -> Move:
    """Stays blind while that is cheap, and is then a limpet that is harder to shake off."""
    if view.cards is not None:
        return _cling(view, legal, dice, 0.5, 0.97)
    blind_laps = 1 if _someone_looked(view) else 3
    return _look(legal) if view.lap > blind_laps or view.rung == view.rules.rungs[-1] else _stay(legal)


def _cling(view: View, legal: Legal, dice: Dice, fold_below: float, compare_below: float) -> Move:
    assert view.cards is not None and view.me.last is not None
    rank = percentile(view.rules, view.cards)
    if not _someone_looked(view):
        return FOLD if rank < 0.25 else _stay(legal)
    first_call_at_top = view.me.last.move == "look" and view.rung == view.rules.rungs[-1]
    if rank < (0.9 if first_call_at_top else fold_below):
        return FOLD
    return _compare(legal, dice) if rank < compare_below else _stay(legal)


def _someone_looked(view: View) -> bool:
    return any(view.seats[seat - 1].looked for seat in view.rivals)


def _dealing(bot: Bot[View]) -> Bot[View]:
    """At a table with no people, a bot has to start the next hand too."""
    return lambda view, legal, dice: DEAL if view.turn is None else bot(view, legal, dice)


CHARACTERS = (novice, cautious, bold)
YARDSTICKS = (caller, raiser, random, tight, rock, bluffer, limpet, lurker)
BOTS = {bot.__name__: _dealing(bot) for bot in (*CHARACTERS, expert, master, *YARDSTICKS)}
