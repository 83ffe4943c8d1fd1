"""Tables with known cards, and what can be read off a screen."""

import re

# Under the title, before the first hand.
ORNAMENT = "♠ ♥ ♣ ♦"


def table(players, *hands, rules=""):
    """Arguments for `play`: each seat gets its hand, the last seat deals, and so seat 1 moves first."""
    deck = " ".join(card for lap in zip(*map(str.split, hands), strict=True) for card in lap)
    options = "".join(f" --rule {rule}" for rule in rules.split())
    return f'zhajinhua --players {players} --deck "{deck}" --seed staged{options}'


def text_of(canvas):
    return "\n".join("".join(cell[0] for cell in row) for row in canvas.cells)


def suits(text):
    """The tests give each player a flush in a suit of their own, so a suit on the screen is a hand seen."""
    return set(re.findall("[♠♥♦♣]", text.replace(ORNAMENT, "")))
