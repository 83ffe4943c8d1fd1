"""Where every card lies at each step of the ritual, and how it gets there.

A view says nothing of cards that are face down, so their places here are invented. They come from the
number of swirls alone: the cloth looks the same on every visit, and gives no card away.
"""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from math import cos, pi, sin, sqrt

from rules.chance import Dice
from rules.tarot.view import View
from tui.games.tarot.rotated_cards import Pose

Poses = list[Pose]
SIDEWAYS = 90
_GOLDEN_ANGLE = pi * (3 - sqrt(5))
# With more than this on the cloth, no single card could be followed. The others lie hidden under them.
_MOST_SCATTERED = 39
# Cards that follow one another go a few at a time, or their edges would run together.
_PACKETS = 13


def glide(start: Sequence[Pose], end: Sequence[Pose], progress: float, lag: float = 0.0) -> Poses:
    """Cards on their way. With a `lag`, the last sets off that share of the time after the first."""
    poses = []
    for index, (a, b) in enumerate(zip(start, end, strict=True)):
        t = min(max((progress - lag * _packet(index, len(start)) / _PACKETS) / (1 - lag), 0), 1)
        t = t * t * (3 - 2 * t)
        # A back is the same either way up, so a card turns by the shortest way to the same look.
        turn = (b.angle - a.angle + 90) % 180 - 90
        x, y, size = a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.size + (b.size - a.size) * t
        poses.append(Pose(x, y, a.angle + turn * t, size))
    return poses


def _packet(card: int, cards: int) -> int:
    return card * _PACKETS // cards


def through(stops: Sequence[tuple[Poses, float]], start: Poses, progress: float) -> Poses:
    """A glide to each stop in turn, with that stop's lag."""
    leg = min(int(progress * len(stops)), len(stops) - 1)
    return glide(
        stops[leg - 1][0] if leg else start, stops[leg][0], progress * len(stops) - leg, stops[leg][1]
    )


class Cloth:
    """A deck of so many cards on a cloth of so many pixels. Lists run from the bottom card up."""

    def __init__(self, width: int, height: int, cards: int) -> None:
        self.width, self.height, self.cards = width, height, cards
        self.x, self.y, self.unit = width // 2, height // 2, min(width / 80, height / 38)

    def pile(self, count: int, dx: float, dy: float, angle: float, size: float, depth: float = 6) -> Poses:
        """`depth` is the height of the whole deck. Lengths are in pixels of the smallest cloth."""
        u = self.unit
        x, y, rise = round(self.x + dx * u), self.y + dy * u, depth * u / self.cards
        return [Pose(x, y - card * rise, angle, size * u) for card in range(count)]

    def deck(self, angle: float = 0) -> Poses:
        return self.pile(self.cards, 0, 3, angle, 25)

    def shuffling(self, progress: float) -> Poses:
        """The deck is split, riffled together, and cut."""
        n, deck = self.cards, self.deck()
        left, right = self.pile(n, -19, 2, 15, 25, 3), self.pile(n, 19, 2, -15, 25, 3)
        halves = [(left, right)[_packet(card, n) % 2][card] for card in range(n)]
        cut = self.pile(n // 2, 10, 3, 0, 25) + self.pile(n - n // 2, -10, 3, 0, 25)
        stops = [(halves, 0.0), (deck, 0.8), (halves, 0.0), (deck, 0.8), (cut, 0.0), (deck, 0.0)]
        return through(stops, deck, progress)

    def scatter(self, view: View, stirred: float) -> Poses:
        """The cards after so many swirls, or part of the way through one."""
        sign, step = -1 if view.way == "counterclockwise" else 1, 360 / view.rules.directions
        shown = min(self.cards, _MOST_SCATTERED)
        size = (11 if shown == _MOST_SCATTERED else 13) * self.unit
        across, down = self.width / 2 - size * 0.6, self.height / 2 - size * 0.55
        poses = []
        for radius, bearing, speed, phase, spin in _drifts(shown):
            out = min(max(radius + 0.2 * sin(phase + stirred * speed * 1.7), 0.05), 1)
            around = bearing + sign * stirred * speed
            steps = round(phase * 7) + sign * stirred * max(round(spin / step), 1)
            x, y = self.x + across * out * cos(around), self.y + down * out * sin(around)
            poses.append(Pose(x, y, steps * step + 14 * sin(phase * 5), size))
        return [poses[card * shown // self.cards] for card in range(self.cards)]

    def parted(self, sizes: Sequence[int]) -> list[Poses]:
        """The sideways deck, eased apart where it is about to be cut."""
        piles, below = [], 0
        for number, size in enumerate(sizes):
            height = 14 * below / self.cards + 2 * number
            piles.append(self.pile(size, 7 * (1 - number) - 4, 9 - height, SIDEWAYS, 25, 14))
            below += size
        return piles

    def piles(self, sizes: Sequence[int]) -> list[Poses]:
        """Pile 1 in the middle, 2 toward the reader at the near edge, and 3 toward the asker."""
        spots = ((0, 2), (25, 7), (-25, -3))
        return [self.pile(size, *spot, SIDEWAYS, 21, 12) for size, spot in zip(sizes, spots, strict=True)]

    def stacking(self, sizes: Sequence[int], progress: float) -> Poses:
        first, second, third = self.piles(sizes)
        on_third = self.piles([0, 0, self.cards])[2]
        stops = [(on_third[: -len(first)] + first, 0.0), (on_third, 0.0), (self.deck(SIDEWAYS), 0.0)]
        return through(stops, third + second + first, progress)

    def fan(self, count: int, picked: int | None = None) -> Poses:
        """An arc with the top card at the right. `picked` counts from that card, and stands out."""
        u, poses = self.unit, []
        # Only so many edges can be told apart; the cards between lie hidden under their neighbours.
        edges = min(count, int(self.width / (3.4 * u**1.5)))
        for card in range(count):
            lit = count - card == picked
            share = card / max(count - 1, 1)
            share = share if lit else round(share * (edges - 1)) / max(edges - 1, 1)
            angle = (2 * share - 1) * 0.52
            radius = (self.width / 2 - 9 * u) / sin(0.52)
            reach = radius + 5 * u * lit
            y = self.height - 17.5 * u + radius - reach * cos(angle)
            poses.append(Pose(self.x + reach * sin(angle), y, angle * 180 / pi, 15 * u, lit))
        return poses


def joined(piles: Sequence[Poses]) -> Poses:
    return list(chain.from_iterable(piles))


@cache
def _drifts(count: int) -> tuple[tuple[float, float, float, float, float], ...]:
    """Evenly over a disc, like a sunflower's seeds; each card with its own speed, wobble and spin."""
    dice = Dice("cloth", "scatter")
    return tuple(
        (
            sqrt((seed + 0.5) / count),
            seed * _GOLDEN_ANGLE,
            0.55 + 0.3 * dice.random(),
            2 * pi * dice.random(),
            30 + 120 * dice.random(),
        )
        for seed in dice.shuffled(range(count))
    )
