"""How the rest of a hand goes against one player, if I keep paying for some number of that player's turns.

Amounts are in antes, and my own payments are counted at the blind price.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from rules.zhajinhua.habits import ANY_HAND, LOOK, Habits, Range
from rules.zhajinhua.tallies import Sight, Spot, usual

# A look, or a turn without one, that is less likely than this is not followed up.
RARE = 0.03

# For one band of the player's hands: the chance that our cards meet, the player not having folded; what the
# player pays; and, counted only when our cards meet, my calls on the way and the stake at my horizon.
Course = tuple[float, float, float, float]
# For one hand of mine: the chance that the player beats me; what the player pays when not beating me; and,
# counted only when I am beaten, my calls on the way and the stake at my horizon.
Prospect = tuple[float, float, float, float]


class Twist(NamedTuple):
    """What I do on my next turn besides paying: lift the stake to the top, or look."""

    lift: bool = False
    look: bool = False


NO_TWIST = Twist()


# The caches are small and hold tuples, so that the garbage collector does not hold a decision up.
@lru_cache(maxsize=1024)
def prospects(player: Habits, hands: Range, spot: Spot, turns: int, twist: Twist) -> tuple[Prospect, ...]:
    """My prospect with a hand on each of `EDGES`, against a player whose next turn is in `spot`."""
    courses = _courses(player, spot, turns, twist if turns > 1 else NO_TWIST)
    paid = sum([weight * course[1] for weight, course in zip(hands, courses, strict=True)])
    beaten = calls = stake = 0.0
    table = [(beaten, paid, calls, stake)]
    # As my hand falls, band after band of the player's hands comes to be above it.
    for weight, (meets, pays, my_calls, last_stake) in zip(reversed(hands), reversed(courses), strict=True):
        beaten += weight * meets
        paid -= weight * meets * pays
        calls += weight * my_calls
        stake += weight * last_stake
        table.append((beaten, paid, calls, stake))
    return tuple(reversed(table))


@lru_cache(maxsize=1024)
def _courses(player: Habits, spot: Spot, turns: int, twist: Twist) -> tuple[Course, ...]:
    if turns == 0:
        return ((1.0, 0.0, 0.0, spot.rung),) * len(ANY_HAND)
    looks = player.shares(usual(spot, player.rungs))[LOOK]
    if looks < RARE:
        return _turn(player, spot, turns, twist)
    fresh = _turn(player, Spot("fresh", *spot[1:]), turns, twist)
    if looks > 1 - RARE:
        return fresh
    blind = _turn(player, spot, turns, twist)
    stays = 1 - looks
    return tuple(
        [
            (
                stays * b0 + looks * f0,
                stays * b1 + looks * f1,
                stays * b2 + looks * f2,
                stays * b3 + looks * f3,
            )
            for (b0, b1, b2, b3), (f0, f1, f2, f3) in zip(blind, fresh, strict=True)
        ]
    )


def _turn(player: Habits, spot: Spot, turns: int, twist: Twist) -> tuple[Course, ...]:
    """One turn and all that follows it. A raise is feared to go to the top."""
    top, policy = player.rungs[-1], player.policy(usual(spot, player.rungs))
    if_called, if_raised = _next_spots(spot, twist, top)
    after_call = _courses(player, if_called, turns - 1, NO_TWIST)
    price, rung = (1 if spot.sight == "blind" else 2), spot.rung
    # After the last turn I call no more: what I do then is the planner's business.
    my_call, my_top_call = (if_called.rung, top) if turns > 1 else (0, 0)
    to_compare, to_call, to_raise = 2 * price * rung, price * rung, price * top
    if rung == top:
        # Most turns of a forecast are at the top stake, where there is no raise to reckon with.
        return tuple(
            [
                (
                    compare + call * meets,
                    compare * to_compare + call * (to_call + pays),
                    call * (calls + my_call * meets),
                    call * stake,
                )
                for (_, compare, call, _, _), (meets, pays, calls, stake) in zip(
                    policy, after_call, strict=True
                )
            ]
        )
    courses, after_raise = [], _courses(player, if_raised, turns - 1, NO_TWIST)
    for shares, called, raised in zip(policy, after_call, after_raise, strict=True):
        _fold, compare, call, up, _look = shares
        meets, pays, calls, stake = called
        meets_up, pays_up, calls_up, stake_up = raised
        course = (
            compare + call * meets + up * meets_up,
            compare * to_compare + call * (to_call + pays) + up * (to_raise + pays_up),
            call * (calls + my_call * meets) + up * (calls_up + my_top_call * meets_up),
            call * stake + up * stake_up,
        )
        courses.append(course)
    return tuple(courses)


@cache
def _next_spots(spot: Spot, twist: Twist, top: int) -> tuple[Spot, Spot]:
    """Where the player stands a lap later, after a call and after a raise."""
    pressed = spot.pressed or twist.look

    def after(left_at: int) -> Spot:
        rung = top if twist.lift else left_at
        seen: Sight = "jolted" if rung > left_at or pressed > spot.pressed else "seen"
        return Spot("blind" if spot.sight == "blind" else seen, pressed, spot.lap + 1, rung)

    return after(spot.rung), after(top)
