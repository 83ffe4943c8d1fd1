"""The solver's values run from -1 to 1. People think in chances, where a draw is half a win."""

from tui.text.notation import chance_text


def chance(value: float) -> str:
    return chance_text((1 + value) / 2)


def finer_chance(value: float) -> str:
    return f"{(1 + value) / 2:.1%}"


def change(by: float) -> str:
    """How far a change in value moves the chance, either way.

    >>> change(-0.11), change(2), change(0.0002)
    ('5.5%', '100.0%', '<0.1%')
    """
    return f"{abs(by) / 2:.1%}" if abs(by) >= 0.001 else "<0.1%"
