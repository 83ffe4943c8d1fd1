"""What a reader's own pictures cost: the bytes for a Celtic cross, and the time that other games lose.

python -m tests.benchmarks.pictures [--deck FOLDER]
"""

import argparse
import os
import re

from saves import decks
from tests.benchmarks.app import keys_of_a_game
from tests.benchmarks.real_terminals import prepare
from tests.benchmarks.terminal import PAIZHUO, Terminal, report
from tests.outside.window import RIGHT, Window

ANSWERS = {
    "Sixel": "\x1bP>|XTerm(379)\x1b\\\x1b[6;20;10t\x1b[?1;0;256S\x1b[?63;4c",
    "kitty": "\x1bP>|kitty(0.41.1)\x1b\\\x1b[6;20;10t\x1b[?62;c",
}
MOST_BYTES = {"Sixel": 1.5, "kitty": 0.7}
PICTURES = re.compile(rb"\x1b(?:P0;1q|_G)[^\x1b]*\x1b\\")


def until_quiet(window):
    """The bytes of pictures that come before two seconds of silence."""
    start, length = len(window.output), None
    while length != (length := len(window.output)):
        window.listen(2)
    return sum(map(len, PICTURES.findall(window.output[start:])))


def ten_cards(protocol, size):
    with Window("resume", COLORTERM="truecolor") as window:
        window.resize(*size)
        window.until(lambda: b"1/10" in window.output)
        window.send(ANSWERS[protocol])
        sent = until_quiet(window)
        assert len(re.findall(rb"\x1bP0;1q|\x1b_Ga=t", window.output)) >= 10
        for _ in range(10):
            window.send(RIGHT)
            window.listen(0.3)
        again = sum(map(len, PICTURES.findall(window.output))) + until_quiet(window) - sent
    what = f"{protocol} at {size[0]}x{size[1]}, cells of 10x20 pixels"
    report(f"{what}: ten cards", sent / 1e6, MOST_BYTES[protocol], "MB")
    report(f"{what}: choosing each in turn", again / 1e6, 0, "MB")


def other_games(home):
    """Two tables of blackjack take each key in turn. One was started with the deck in use."""
    command = [*PAIZHUO, "play", "blackjack", "--seed", "benchmark"]
    with Terminal(command, home) as with_deck:
        with_deck.until("Bet")
        with_deck.press(ANSWERS["Sixel"]).until_quiet(1)
        decks.use(None)
        with Terminal(command, home) as without:
            without.until("Bet")
            without.until_quiet(1)
            both = with_deck, without
            before = [sum(each.process.cpu_times()[:2]) for each in both]
            for count, key in enumerate(keys_of_a_game("benchmark")):
                for each in both[:: (-1) ** count]:  # Whichever goes first finds the caches cold.
                    each.press(key).until_quiet()
            ours, theirs = (
                sum(each.process.cpu_times()[:2]) - t for each, t in zip(both, before, strict=True)
            )
    report(
        f"Blackjack's processor time, with a deck and without ({ours:.2f} s, {theirs:.2f} s)",
        ours / theirs,
        1.05,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deck", help="a folder of real pictures, in place of generated ones")
    home = prepare(parser.parse_args().deck)
    (home / "settings.toml").write_text('animation = "none"\nlanguage = "en"\n')
    os.environ.pop("TMUX", None)
    for protocol in ANSWERS:
        for size in (80, 24), (140, 45), (240, 70):
            ten_cards(protocol, size)
    other_games(home)


if __name__ == "__main__":
    main()
