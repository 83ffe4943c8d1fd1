"""Replay and statistics over long blackjack histories.

python -m tests.benchmarks.history
"""

import shutil
from statistics import median

from tests.benchmarks.homes import home
from tests.benchmarks.terminal import PAIZHUO, Terminal, report

RUNS = 9


def seated(folder):
    terminal = Terminal([*PAIZHUO, "resume"], folder)
    terminal.until("Lobby")
    terminal.until_quiet()
    return terminal


def replay(rounds):
    """Seconds to open the replay, and then to reach a round far from the last."""
    opening, jumps = [], []
    for run in range(RUNS):
        with seated(home(rounds)) as terminal:
            opening.append(terminal.press("y").until(f"of {rounds:,}"))
            number = 1 + run * (rounds - 2) // (RUNS - 1)
            for keys in ("l", "n", str(number)):
                terminal.until_quiet(0.4)
                terminal.press(keys)
            terminal.until_quiet()
            found = terminal.press("\r").until_quiet()
            jumps.append(found + terminal.press("\r").until(f"{number:,} of {rounds:,}"))
    return median(opening), median(jumps)


def statistics(rounds):
    """Seconds for the first count, the memory that it took, and seconds to open the screen afterwards."""
    shutil.rmtree(home(rounds) / "cache" / "counts", ignore_errors=True)
    with seated(home(rounds)) as terminal:
        first = terminal.press("t").until("Won or lost")
        memory = terminal.process.memory_info().rss / 1e6
    again = []
    for _ in range(RUNS):
        with seated(home(rounds)) as terminal:
            again.append(terminal.press("t").until("Won or lost"))
    return first, memory, median(again)


def main():
    short, firsts = replay(10), {}
    for rounds in (10_000, 100_000):
        for what, ours, theirs in zip(("opens", "goes to any round"), replay(rounds), short, strict=True):
            report(
                f"Replay {what}, {rounds:,} rounds beside 10 ({ours * 1e3:.0f} ms, {theirs * 1e3:.0f} ms)",
                ours / theirs,
                2,
            )
        firsts[rounds], memory, again = statistics(rounds)
        report(
            f"Memory after the first count of {rounds:,} rounds ({firsts[rounds]:.1f} s)", memory, 150, " MB"
        )
        report(f"Statistics open again, {rounds:,} rounds", again, 1, " s")
    report("First count: ten times the rounds", firsts[100_000] / firsts[10_000], 11)


if __name__ == "__main__":
    main()
