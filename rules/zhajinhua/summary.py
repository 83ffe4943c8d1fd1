"""A hand as the master's general table sees it: the public facts, and five ever finer summaries of them.

Amounts are in antes, and seats count from 0 in the order of play. The trainer compiles these very functions
with Numba, so they keep to whole numbers and loops, and change a `Hand` in place.
"""

from collections.abc import MutableSequence
from dataclasses import dataclass

from rules.zhajinhua.house_rules import Rules

# The table's choices. A blind player has no reason to fold while a look is free, so one choice serves for
# both. One who cannot pay a call goes all in instead.
LOOK_OR_FOLD, CALL, RAISE_A_STEP, RAISE_TO_TOP, COMPARE_STRONGEST, COMPARE_WEAKEST = range(6)
CHOICES = 6
LEVELS = 5
KEY_BITS = 40
# A stack that would pay this many seen calls at the top stake is as good as endless.
DEEP = 4


@dataclass
class Hand:
    seats: int
    laps: int
    blind_laps: int
    compare_from: int
    compare_blind: int
    stakes: list[int]
    chips: list[int]
    live: list[int]
    looked: list[int]
    #: Points for the moves that speak of good cards, and a grade for the dearest price paid with cards seen.
    boldness: list[int]
    dearest: list[int]
    #: A digest of each player's raises, compares and seen calls; `history` is one of every move.
    deeds: list[int]
    history: int
    left: int
    pot: int
    rung: int
    lap: int
    turn: int


def opening(rules: Rules, chips: list[int]) -> Hand:
    """Before the first move, with the chips that the antes have left."""
    seats = len(chips)
    limits = rules.laps, rules.blind_laps, rules.compare_from, rules.compare_blind, list(rules.rungs)
    live, looked, boldness, dearest, deeds = ([n] * seats for n in (1, 0, 0, 0, 0))
    players = chips, live, looked, boldness, dearest, deeds
    return Hand(
        seats, *limits, *players, history=0, left=seats, pot=seats, rung=rules.rungs[0], lap=1, turn=0
    )


def may_look(hand: Hand) -> bool:
    return not hand.looked[hand.turn] and hand.lap > hand.blind_laps


def call_price(hand: Hand) -> int:
    return hand.rung * (1 + hand.looked[hand.turn])


def stake_after(hand: Hand, choice: int) -> int:
    if choice == RAISE_TO_TOP:
        return hand.stakes[-1]
    if choice == RAISE_A_STEP:
        for i in range(len(hand.stakes)):
            if hand.stakes[i] > hand.rung:
                return hand.stakes[i]
    return hand.rung


def threat(hand: Hand, seat: int) -> int:
    """How strong a player's cards seem."""
    return hand.looked[seat] + hand.boldness[seat] + hand.dearest[seat]


def challenged(hand: Hand, choice: int) -> int:
    """The rival whom a compare is with, or -1 if the rules allow none."""
    found, most = -1, -1000
    for step in range(1, hand.seats):
        seat = (hand.turn + step) % hand.seats
        if hand.live[seat] and (hand.compare_blind or hand.looked[seat] or not hand.looked[hand.turn]):
            score = threat(hand, seat) if choice == COMPARE_STRONGEST else -threat(hand, seat)
            if score > most:
                found, most = seat, score
    return found


def open_choices(hand: Hand) -> int:
    """A bit for each choice that is open, and is not the same move as an earlier one."""
    chips, unit = hand.chips[hand.turn], 1 + hand.looked[hand.turn]
    bits = 1 << CALL
    if chips:
        bits |= 1 << LOOK_OR_FOLD
    step, top = stake_after(hand, RAISE_A_STEP), hand.stakes[-1]
    if hand.rung < step < top and step * unit <= chips:
        bits |= 1 << RAISE_A_STEP
    if hand.rung < top and top * unit <= chips:
        bits |= 1 << RAISE_TO_TOP
    if (hand.lap >= hand.compare_from or hand.left == 2) and 2 * hand.rung * unit <= chips:
        strongest = challenged(hand, COMPARE_STRONGEST)
        if strongest >= 0:
            bits |= 1 << COMPARE_STRONGEST
            if hand.left > 2 and challenged(hand, COMPARE_WEAKEST) != strongest:
                bits |= 1 << COMPARE_WEAKEST
    return bits


def look(hand: Hand) -> None:
    hand.looked[hand.turn] = 1
    hand.history = mixed(hand.history, 1)


def pay(hand: Hand, stake: int, compares: bool) -> int:
    """The player calls, raises to a stake, or pays for a compare, as far as the chips go. Gives the price."""
    me, raises = hand.turn, stake > hand.rung
    price = stake * (1 + hand.looked[me])
    if hand.looked[me]:
        pressed = 0
        for seat in range(hand.seats):
            if seat != me and hand.live[seat] and hand.looked[seat]:
                pressed = 1
        hand.boldness[me] += raises + (0 if compares else 2 * pressed)
        hand.dearest[me] = max(hand.dearest[me], doublings(6 * price // hand.pot))
        if pressed or raises or compares or not hand.deeds[me]:
            hand.deeds[me] = mixed(hand.deeds[me], 1 + pressed + 2 * raises + 4 * compares + 8 * stake)
    price = min(2 * price if compares else price, hand.chips[me])
    hand.history = mixed(hand.history, 2 + compares + 2 * stake)
    hand.chips[me] -= price
    hand.pot += price
    hand.rung = stake
    return price


def drop(hand: Hand, seat: int) -> None:
    hand.live[seat] = 0
    hand.left -= 1
    hand.history = mixed(hand.history, 1000 + seat)


def beat(hand: Hand, winner: int, loser: int) -> None:
    hand.boldness[winner] += 1 + hand.looked[loser]
    hand.history = mixed(hand.history, 2000 + winner)
    drop(hand, loser)


def pass_turn(hand: Hand) -> None:
    while True:
        hand.turn += 1
        if hand.turn == hand.seats:
            hand.turn = 0
            hand.lap += 1
        if hand.live[hand.turn]:
            return


def summarise(hand: Hand, choices: int, keys: MutableSequence[int]) -> None:
    """Writes a key for each of `LEVELS`. Each says all that the one before does, and more.

    The first ones hold only ratios, so that what is learned under one set of rules serves under another.
    """
    me, top = hand.turn, hand.stakes[-1]
    seen = worst = behind = lineup = details = 0
    poorest = DEEP * 2 * top
    for step in range(1, hand.seats):
        seat = (me + step) % hand.seats
        if hand.live[seat]:
            seen += hand.looked[seat]
            behind += seat > me
            worst = max(worst, threat(hand, seat))
            poorest = min(poorest, hand.chips[seat])
            lineup = mixed(lineup, 2 * grade(threat(hand, seat)) + hand.looked[seat])
            details = mixed(mixed(details, hand.deeds[seat]), threat(hand, seat))
    price = max(1, min(call_price(hand), hand.chips[me]))
    odds = 16 * hand.pot * hand.pot // (price * price)
    laps_left = hand.laps - hand.lap

    key = mixed(choices, hand.looked[me] + 2 * may_look(hand) + 4 * (hand.chips[me] < call_price(hand)))
    key = mixed(mixed(mixed(key, min(hand.left, 4)), min(seen, 2)), (grade(worst) + 1) // 2)
    key = mixed(mixed(key, min(doublings(odds) // 2, 9)), laps_left == 0)
    key = mixed(key, (top > 5 * hand.rung) + (top > 20 * hand.rung))
    keys[0] = key = mixed(key, hand.compare_blind or seen == hand.left - 1)

    key = mixed(mixed(mixed(key, hand.left), seen), (grade(threat(hand, me)) + 1) // 2)
    key = mixed(mixed(key, doublings(top // hand.rung)), doublings(min(laps_left, 4)))
    key = mixed(mixed(key, shortness(hand, hand.chips[me])), (shortness(hand, poorest) + 1) // 2)
    keys[1] = key = mixed(key, min(max(hand.blind_laps + 1 - hand.lap, 0), 2))

    key = mixed(mixed(mixed(key, lineup), grade(threat(hand, me))), doublings(odds))
    key = mixed(mixed(key, min(max(hand.compare_from - hand.lap, 0), 3)), hand.compare_blind)
    keys[2] = key = mixed(mixed(key, shortness(hand, poorest)), behind if laps_left < 2 else 0)

    key = mixed(mixed(mixed(key, details), hand.deeds[me]), threat(hand, me))
    keys[3] = key = mixed(mixed(mixed(key, doublings(odds * odds)), min(laps_left, 12) // 2), top)

    keys[4] = mixed(mixed(mixed(key, hand.history), hand.seats), hand.laps)


def shortness(hand: Hand, chips: int) -> int:
    """0 for a deep stack, and otherwise a grade for how many stakes it holds."""
    return 0 if chips >= DEEP * 2 * hand.stakes[-1] else 1 + doublings(chips // hand.rung)


def grade(points: int) -> int:
    """
    >>> [grade(points) for points in (0, 1, 5, 6, 7, 8, 9, 10, 30)]
    [0, 1, 5, 6, 6, 7, 7, 8, 10]
    """
    return points if points < 6 else min(3 + points // 2, 10)


def doublings(number: int) -> int:
    """`int.bit_length`, which Numba lacks."""
    count = 0
    while number:
        number >>= 1
        count += 1
    return count


def mixed(key: int, fact: int) -> int:
    """A digest with one more fact in it. No step passes 63 bits, so Python and Numba agree."""
    key = (key * 4_194_301 + fact + 1) & ((1 << KEY_BITS) - 1)
    return key ^ (key >> 19)
