"""A reader's own pictures in real terminals under Xvfb: xterm with Sixel, and kitty. Linux only.

`python -m tests.benchmarks.real_terminals FOLDER` saves its screenshots there, and compares them. It needs
Xvfb, xdotool, xterm and kitty. The pictures are generated, unless `--deck` gives a folder of real ones.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from PIL import ImageChops, ImageGrab

from saves import decks
from tests.benchmarks.terminal import PAIZHUO
from tests.tui.games.tarot.own_deck import lay_ten, use_deck

XTERM = "-ti vt340 -tn xterm-256color -fa DejaVuSansMono -fs 11 -geometry 140x45+0+0 -e"
KITTY = (
    "--config NONE -o font_size=11 -o remember_window_size=no -o initial_window_width=140c "
    "-o initial_window_height=45c -o cursor_blink_interval=0"
)


def prepare(deck):
    """A new home, with the deck in use and ten cards laid."""
    os.environ["PAIZHUO_HOME"] = tempfile.mkdtemp()
    if deck:
        subprocess.run([*PAIZHUO, "decks", "add", deck, "--json"], check=True, stdout=subprocess.DEVNULL)
        decks.use(decks.stored()[0])
    else:
        use_deck()
    lay_ten()
    return Path(os.environ["PAIZHUO_HOME"])


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], check=True, capture_output=True, text=True).stdout


def settled(unlike=None):
    """The screen, once it has changed from `unlike` and then kept still for two seconds."""
    shots, deadline = [unlike], time.monotonic() + 60
    while time.monotonic() < deadline:
        time.sleep(0.5)
        shots.append(ImageGrab.grab(xdisplay=os.environ["DISPLAY"]))
        still = len(shots) > 4 and all(same(shot, shots[-1]) for shot in shots[-4:-1])
        if still and len(shots[-1].getcolors(1 << 24)) > 50 and not (unlike and same(unlike, shots[-1])):
            return shots[-1]
    raise TimeoutError("the screen never changed, or never kept still")


def visit(terminal, home, setting):
    """Screenshots by name, of the same few steps."""
    (home / "settings.toml").write_text(f'animation = "none"\nlanguage = "en"\npictures = "{setting}"\n')
    with running([*terminal, "env", "COLORTERM=truecolor", *PAIZHUO, "resume"], stderr=subprocess.DEVNULL):
        window = xdotool("search", "--sync", "--onlyvisible", "--class", "xterm|kitty").split()[0]
        xdotool("windowfocus", window, "mousemove", 1910, 1190)
        size = dict(line.split("=") for line in xdotool("getwindowgeometry", "--shell", window).split())
        shots = {"spread": settled()}
        steps = {
            "moved": ("key", "Right"),
            "moved back": ("key", "Left"),
            "dialog": ("key", "x"),
            "dialog closed": ("key", "Escape"),
            "overview": ("key", "g"),
            "overview closed": ("key", "g"),
            "magnified": ("key", "z"),
            "spread restored": ("key", "z"),
            "notes": ("key", "n"),
            "notes closed": ("key", "Escape"),
            "larger": ("windowsize", window, 1880, 1160),
            "size restored": ("windowsize", window, size["WIDTH"], size["HEIGHT"]),
            "help": ("key", "F1"),
            "help closed": ("key", "Escape"),
            "lobby": ("key", "Escape"),
        }
        for name, words in steps.items():
            if setting != "cells" or name in ("notes", "notes closed", "lobby"):
                xdotool(*words)
                shots[name] = settled([*shots.values()][-1])
    return shots


def same(one, other):
    """But for about a cell's worth of pixels: a cursor blinks, and xterm leaves slivers of glyphs."""
    return sum(ImageChops.difference(one, other).convert("L").histogram()[1:]) < 250


def edges(shot):
    """How many pixels differ from the next. In cells, most are like their neighbours."""
    return sum(ImageChops.difference(shot, ImageChops.offset(shot, 1, 0)).convert("L").histogram()[1:])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--deck")
    parser.add_argument("--kitty", default="kitty", help="the program, to try another version")
    parser.add_argument("--only", choices=["xterm", "kitty"])
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    home, failed = prepare(args.deck), False
    terminals = {"xterm": ["xterm", *XTERM.split()], "kitty": [args.kitty, *KITTY.split()]}
    screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1920x1200x24"]
    with running(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        os.environ.update(DISPLAY=f":{xvfb.stdout.readline().strip()}", LANG="C.UTF-8", TMUX="")
        for name in [args.only] if args.only else terminals:
            shots, cells = (visit(terminals[name], home, setting) for setting in ("auto", "cells"))
            for step, shot in (shots | {"in cells": cells["spread"]}).items():
                shot.save(args.folder / f"{name}-{step.replace(' ', '-')}.png")
            # Beside the notes both have the same layout. Elsewhere only cells have a close-up.
            checks = {"finer than cells": edges(shots["notes"]) > 1.3 * edges(cells["notes"])}
            for step in [step for step in shots if step.endswith(("back", "closed", "restored"))]:
                checks[f"as before when {step}"] = same(shots[step], shots["spread"])
            checks["nothing left in the lobby"] = same(shots["lobby"], cells["lobby"])
            for what, passed in checks.items():
                print(f"{name}: {what:<32} {'ok' if passed else 'FAILED'}", flush=True)
                failed |= not passed
    sys.exit(failed)


if __name__ == "__main__":
    main()
