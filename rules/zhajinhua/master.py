"""The master: it plays from a table, or as the expert while its account allows. See `accounts`."""

from collections.abc import Iterable

from rules.chance import Dice
from rules.game import Seat
from rules.moves import Legal, Move
from rules.zhajinhua import expert, general_table, solved_table, summary
from rules.zhajinhua.expert import Mix
from rules.zhajinhua.hands import percentile
from rules.zhajinhua.house_rules import RUNGS
from rules.zhajinhua.moves import AllIn, Call, Compare, Fold, Look, Raise
from rules.zhajinhua.seats import Place, after
from rules.zhajinhua.tree import RULES, Choice, bucket, locate
from rules.zhajinhua.view import View

# The tables serve while each player began the hand with this many antes, since few hands take more.
DEEP_STACK = 50
# On a steep ladder the master lifts the stake no more at once than it could on the usual one.
STEEPEST = RUNGS[-1] // RUNGS[0]


def master(view: View, legal: Legal, dice: Dice) -> Move:
    return expert.drawn(mix(view, legal), dice)


def mix(view: View, legal: Legal) -> Mix:
    """The chance of each move that the master would make in this seat."""
    # The expert takes too long over a blind move in a crowd.
    bold = exploits(view) and (view.cards or len(view.rivals) < expert.CROWD)
    return ({} if bold else table_mix(view, legal)) or exploiting_mix(view, legal)


def exploiting_mix(view: View, legal: Legal) -> Mix:
    """The expert's. Its guess of who will fold holds only for raises like those that it has seen."""
    steep = [move for move in legal if isinstance(move, Raise) and move.rung > STEEPEST * view.rung]
    return expert.mix(view, tuple(move for move in legal if move not in steep))


def exploits(view: View) -> bool:
    """This does not change during a hand."""
    return view.accounts[view.me.seat - 1].may_exploit(view.rules)


def table_mix(view: View, legal: Legal) -> Mix:
    """Empty where neither table has an answer."""
    if not has_usual_betting(view) or not _are_deep(view, view.live):
        return {}
    weights = (_solved(view, legal) if is_like_solved(view) else {}) or _general(view, legal)
    return {move: weight / sum(weights.values()) for move, weight in weights.items() if weight}


def has_usual_betting(view: View) -> bool:
    """The tables know no other. The order of the hands hardly matters to them, and two players may always
    compare."""
    keys = ["stakes", "laps", "blind_laps", "compare_blind"]
    if sum(place.held > 0 for place in view.seats) > 2:
        keys.append("compare_from")
    return all(getattr(view.rules, key) == getattr(RULES, key) for key in keys)


def is_like_solved(view: View) -> bool:
    dealt_in = [place.seat for place in view.seats if place.held]
    return len(dealt_in) == 2 and _are_deep(view, dealt_in) and has_usual_betting(view)


def _are_deep(view: View, seats: Iterable[Seat]) -> bool:
    places = (view.seats[seat - 1] for seat in seats)
    return all(place.chips + place.paid >= DEEP_STACK * view.rules.ante for place in places)


def _solved(view: View, legal: Legal) -> dict[Move, int]:
    """Empty where the table's own play never leads with these cards, or the chips have run low."""
    # Within a lap the seats take turns, and a look comes before the move that follows it.
    acts = sorted((act for seat in view.live for act in view.seats[seat - 1].moves), key=lambda act: act.lap)
    stage, history = locate(Choice(act.move, act.raised_to) for act in acts)
    plain = {"look": Look(), "fold": Fold(), "call": Call(), "compare": Compare(view.rivals[0])}
    moves = [Raise(choice.raised_to) if choice.raised_to else plain[choice.verb] for choice in stage.choices]
    row = solved_table.weights(stage, history, bucket(view.cards, view.rules) if view.cards else 0)
    return dict(zip(moves, row, strict=True)) if any(row) and set(moves) <= set(legal) else {}


def _general(view: View, legal: Legal) -> dict[Move, int]:
    hand, places = retraced(view)
    moves = open_moves(hand, places, legal)
    if len(moves) == 1:
        return dict.fromkeys(moves.values(), 1)
    if (row := general_table.row(hand)) is None:
        return {}
    weights = general_table.weights(row, general_bucket(view))
    return {move: weights[choice] for choice, move in moves.items()}


def general_bucket(view: View) -> int:
    return general_table.bucket(percentile(view.rules, view.cards)) if view.cards else 0


def open_moves(hand: summary.Hand, places: list[Place], legal: Legal) -> dict[int, Move]:
    """The move that each of the general table's open choices stands for."""
    moves = (
        Look() if Look() in legal else Fold(),
        Call() if Call() in legal else AllIn(),
        Raise(summary.stake_after(hand, summary.RAISE_A_STEP)),
        Raise(summary.stake_after(hand, summary.RAISE_TO_TOP)),
        Compare(places[summary.challenged(hand, summary.COMPARE_STRONGEST)].seat),
        Compare(places[summary.challenged(hand, summary.COMPARE_WEAKEST)].seat),
    )
    bits = summary.open_choices(hand)
    return {choice: move for choice, move in enumerate(moves) if bits >> choice & 1}


def retraced(view: View) -> tuple[summary.Hand, list[Place]]:
    """The hand so far as the general table sees it, and the places dealt in, in the order of play."""
    rules, order = view.rules, after(view.dealer, [place.seat for place in view.seats if place.held])
    places = [view.seats[seat - 1] for seat in order]
    hand = summary.opening(rules, [(place.chips + place.paid) // rules.ante - 1 for place in places])
    acts = [(i, act) for i, place in enumerate(places) for act in place.moves]
    for hand.turn, act in sorted(acts, key=lambda entry: entry[1].lap):
        if act.move == "look":
            summary.look(hand)
            continue
        if act.move != "fold":
            summary.pay(hand, act.raised_to or act.rung, act.move == "compare")
        if act.against:
            rival = order.index(act.against)
            won = places[rival].beaten_by == order[hand.turn]
            summary.beat(hand, *((hand.turn, rival) if won else (rival, hand.turn)))
        elif act.move in ("fold", "all-in"):
            # An all-in that had won would have ended the hand.
            summary.drop(hand, hand.turn)
    hand.turn, hand.lap = order.index(view.me.seat), view.lap
    return hand, places
