"""How much the expert wins, how fast it plays, and how true the coach's chances are.

python -m tests.benchmarks.zhajinhua [--hands N] [--batch N] [--seed TEXT] [--against KIND,...]

The winner deals, and the expert keeps what it has learned, unless that is wiped after each batch of hands.
"""

import argparse
import statistics
import time

from msgspec.structs import replace

from rules.chance import Dice
from rules.game import Player
from rules.zhajinhua.coach import advise
from rules.zhajinhua.game import GAME
from rules.zhajinhua.hands import beats
from rules.zhajinhua.house_rules import Rules
from rules.zhajinhua.simulate import finished_hands
from tests.benchmarks.zhajinhua_styles import winnings

# Antes a hand, against one and against three. The lower end of the 95% interval must pass them.
TARGETS = {
    "caller": (6.0, 13.5),
    "random": (2.0, 6.0),
    "tight": (0.9, 2.0),
    "raiser": (6.5, 15.0),
    **dict.fromkeys(("rock", "bluffer", "novice", "cautious", "bold", "limpet", "lurker"), (0.0, 0.0)),
}
HANDS_A_SECOND = 500
DECISION_MS = 20
SHORT_STACKS = (3, 5, 10, 20, 40)


def timed(kinds, seed, hands, batch):
    """The expert's mean, its 95% interval, and hands a CPU second."""
    started = time.process_time()
    return *winnings(("expert", *kinds), seed, hands, batch), hands / (time.process_time() - started)


def games_won(kind, seed, games):
    """How many whole games for two, played until one is broke, this kind wins from the expert."""
    won = 0
    for i in range(games):
        state = GAME.new_game(Rules(rebuys=False), (Player(kind), Player("expert")), f"{seed}/{i}")
        dice = Dice(seed, "games", i)
        while seats := GAME.to_move(state):
            state = GAME.after_bot(state, seats[0], dice)
        won += state.in_game == (1,)
    return won


def clingers(seed, hands):
    for kind in ("limpet", "lurker"):
        mean, margin = winnings((kind, "expert", "expert", "expert"), seed, hands)
        games = games_won(kind, seed, 200)
        print(f"{kind} wins {mean:.2f} ± {margin:.2f} from three experts, and {games} of 200 games from one")


def decision_times(rules, kinds, seed, hands):
    """The milliseconds of CPU time in each of the expert's decisions at a new table."""
    state = GAME.restore(GAME.start(rules, tuple(map(Player, ("expert", *kinds))), seed, ()))
    dice = Dice(seed, "bots")
    while GAME.to_move(state) and state.number <= hands:
        (seat,), started = GAME.to_move(state), time.process_time()
        move = GAME.bot_move(state, seat, dice)
        if seat == state.turn == 1:
            yield 1000 * (time.process_time() - started)
        state, _events = GAME.step(state, seat, move)


def coached(kinds, seed, hands):
    """On each of seat 1's turns after a look: the coach's chance, and whether the hand was the best left."""
    dice = Dice(seed, "coached")
    for state in finished_hands(Rules(), tuple(map(Player, ("expert", *kinds))), seed, 0, hands):
        # One more hand from each point of the session, so that the coach knows what it would know by then.
        state = replace(state, seed=f"{seed}/coached")
        (seat,) = GAME.to_move(state) or (None,)
        while seat:
            if seat == state.turn == 1 and state.seats[0].looked:
                rivals = [state.hands[rival - 1] for rival in state.live if rival != 1]
                chance = advise(GAME.view(state, 1), ()).chance
                yield chance, all(beats(state.rules, state.hands[0], rival) for rival in rivals)
            state, _events = GAME.step(state, seat, GAME.bot_move(state, seat, dice))
            seat = state.turn


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=20_000)
    parser.add_argument("--batch", type=int)
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--against", default=",".join(TARGETS))
    args = parser.parse_args()

    for kind in args.against.split(","):
        for count, target in zip((1, 3), TARGETS[kind], strict=True):
            mean, margin, speed = timed([kind] * count, args.seed, args.hands, args.batch)
            missed = mean - margin <= target or (count == 3 and speed < HANDS_A_SECOND)
            print(
                f"{count} {kind:9}{mean:6.2f} ± {margin:.2f} antes a hand (target {target:4})"
                f"{speed:6.0f} hands/s (target {HANDS_A_SECOND}){'  MISSED' * missed}",
                flush=True,
            )
    for chips in SHORT_STACKS:
        mean, margin = winnings(
            ("expert", "cautious"), args.seed, args.hands // 4, args.batch, Rules(chips=chips)
        )
        print(
            f"1 cautious, stacks of {chips}: {mean:.2f} ± {margin:.2f}{'  MISSED' * (mean <= margin)}",
            flush=True,
        )
    clingers(args.seed, args.hands // 10)
    characters = ["novice", "cautious", "bold"]
    mean, margin, speed = timed(characters, args.seed, args.hands // 4, args.batch)
    print(f"the characters together {mean:.2f} ± {margin:.2f} antes a hand, {speed:.0f} hands/s")
    for rules, kinds in (
        (Rules(), characters),
        (Rules(laps=30, chips=5000), [*characters, "caller", "random"]),
    ):
        times = list(decision_times(rules, kinds, args.seed, 200))
        print(
            f"{len(kinds) + 1} seats, {rules.laps} laps: a decision takes {statistics.median(times):.2f} ms,"
            f" at most {max(times):.1f} ms (target {DECISION_MS})"
        )
    fifths = {}
    for chance, best in coached(characters, args.seed, args.hands // 10):
        fifths.setdefault(min(4, int(5 * chance)), []).append((chance, best))
    for _fifth, turns in sorted(fifths.items()):
        said, were = map(statistics.fmean, zip(*turns, strict=True))
        print(f"the coach said {said:.0%}, and the hand was best in {were:.0%} of {len(turns)} turns")


if __name__ == "__main__":
    main()
