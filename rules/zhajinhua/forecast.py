"""How the rest of a hand goes against one player, if I keep paying for some number of that player's turns.

Amounts are in antes, and my own payments are counted at the blind price.
"""

from functools import lru_cache

from rules.zhajinhua.habits import ANY_HAND, LOOK, Habits, Range, Shares
from rules.zhajinhua.house_rules import RUNGS

TOP = RUNGS[-1]
# A look, or a turn without one, that is less likely than this is not followed up.
RARE = 0.03

# For one band of the player's hands: the chance that our cards meet, the player not having folded; what the
# player pays; and, counted only when our cards meet, my calls on the way and the stake at my horizon.
Course = tuple[float, float, float, float]
# For one hand of mine: the chance that the player beats me; what the player pays when not beating me; and,
# counted only when I am beaten, my calls on the way and the stake at my horizon.
Prospect = tuple[float, float, float, float]


# The caches are small and hold tuples, so that the garbage collector does not hold a decision up.
@lru_cache(maxsize=1024)
def prospects(
    player: Habits, hands: Range, looked: bool, lap: int, rung: int, turns: int, lift: bool
) -> tuple[Prospect, ...]:
    """My prospect with a hand on each of `EDGES`, against a player whose next turn is in `lap`.

    With `lift`, I raise to the top after that turn.
    """
    courses = _courses(player, looked, lap, rung, turns, lift)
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
def _courses(player: Habits, looked: bool, lap: int, rung: int, turns: int, lift: bool) -> tuple[Course, ...]:
    if turns == 0:
        return ((1.0, 0.0, 0.0, rung),) * len(ANY_HAND)
    rest = lap, rung, turns, lift
    if looked:
        return _turn(player, player.policy("seen", lap, rung), True, *rest)
    looks = player.shares("blind", lap, rung)[LOOK]
    if looks > 1 - RARE:
        return _turn(player, player.policy("fresh", lap, rung), True, *rest)
    blind = _turn(player, player.policy("blind", lap, rung), False, *rest)
    if looks < RARE:
        return blind
    fresh = _turn(player, player.policy("fresh", lap, rung), True, *rest)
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


def _turn(
    player: Habits, policy: list[Shares], looked: bool, lap: int, rung: int, turns: int, lift: bool
) -> tuple[Course, ...]:
    """One turn and all that follows it. A raise is feared to go to the top."""
    price, called = (2 if looked else 1), (TOP if lift and turns > 1 else rung)
    after_call = _courses(player, looked, lap + 1, called, turns - 1, False)
    after_raise = _courses(player, looked, lap + 1, TOP, turns - 1, False)
    # After the last turn I call no more: what I do then is the planner's business.
    my_call, my_top_call = (called, TOP) if turns > 1 else (0, 0)
    courses = []
    for shares, if_called, if_raised in zip(policy, after_call, after_raise, strict=True):
        _fold, compare, call, up, _look = shares
        meets, pays, calls, stake = if_called
        meets_up, pays_up, calls_up, stake_up = if_raised
        course = (
            compare + call * meets + up * meets_up,
            price * ((2 * compare + call) * rung + up * TOP) + call * pays + up * pays_up,
            call * (calls + my_call * meets) + up * (calls_up + my_top_call * meets_up),
            call * stake + up * stake_up,
        )
        courses.append(course)
    return tuple(courses)
