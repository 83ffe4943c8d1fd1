"""A round at every table at once, in the order that `decide.py` has."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.blackjack.house_rules import Rules
from rules.blackjack.many_shoes.shoes import ALL, Cards, Ints, Shoes, Tables
from rules.blackjack.survey import COUNTS

# From `HIT` on, a move takes a card.
VERBS = ("stand", "surrender", "hit", "double", "split")
STAND, SURRENDER, HIT, DOUBLE, SPLIT = range(len(VERBS))
# In place of a total to beat: all that still matters is whether the dealer has a natural.
NATURAL = 1
_ACE = 0


class Strategy(NamedTuple):
    # By true count, upcard and hand. The chart by itself has one page for all counts.
    moves: NDArray[np.int8]
    insures: NDArray[np.bool_]


class Book(NamedTuple):
    """Tables that `book.py` fills."""

    rules: Rules
    seats: list[Strategy]
    # What a hand becomes with a card; and with a move, which may double its bet or give it up.
    drawn: Ints
    staked: Ints
    # One card of a split pair, by the number of hands on the spot and the card.
    lone: Ints
    # Whether a hand needs no further card or choice.
    is_over: NDArray[np.bool_]
    # What the dealer plays against: a hand's total, `NATURAL`, or 0 if it has lost already.
    to_beat: Ints
    # What the dealer's hand becomes with a card, whether it draws against a total, and if it is a natural.
    dealer_drawn: Ints
    dealer_draws: NDArray[np.bool_]
    dealer_natural: NDArray[np.bool_]
    # What a hand wins against the dealer's, in tenths of the first bet.
    tenths: Ints


class Round(NamedTuple):
    """For each table in play: its shoe's column, the true count at the bet, and what each seat won."""

    columns: NDArray[np.int32]
    counts: NDArray[np.int8]
    tenths: NDArray[np.int8]


def rounds(book: Book, shoes: Shoes) -> Iterator[Round]:
    """Until every cut card has come out. Each seat plays one spot, with endless chips."""
    while len(shoes):
        counts = shoes.true_count(ALL).clip(COUNTS[0], COUNTS[-1])
        yield Round(shoes.columns.astype(np.int32), counts.astype(np.int8), _play_round(book, shoes))
        shoes.end_round()


def _play_round(book: Book, shoes: Shoes) -> NDArray[np.int8]:
    firsts = [shoes.draw(ALL) for _ in book.seats]
    up = shoes.draw(ALL)
    hands = [_look_up(book.drawn, book.drawn[0].take(first), shoes.draw(ALL)) for first in firsts]
    dealer = book.dealer_drawn[0].take(up)
    if book.rules.peek:
        hole = shoes.draw(ALL, face_up=False)
        dealer = _look_up(book.dealer_drawn, dealer, hole)

    offered = np.flatnonzero(up == _ACE)
    pages = _pages(book, shoes, offered)
    insured = [offered[seat.insures.take(pages)] for seat in book.seats]

    playing = np.flatnonzero(~book.dealer_natural.take(dealer))
    called_off = np.zeros(len(shoes), dtype=np.bool_)
    spots = [
        _play_spot(book, seat, shoes, playing, up, first, hand, called_off)
        for seat, first, hand in zip(book.seats, firsts, hands, strict=True)
    ]

    to_beat = np.zeros(len(shoes), dtype=np.intp)
    for spot, insurers in zip(spots, insured, strict=True):
        to_beat[insurers] = np.maximum(to_beat[insurers], NATURAL)
        for tables, ended in spot:
            to_beat[tables] = np.maximum(to_beat[tables], book.to_beat.take(ended))
    if book.rules.peek:
        shoes.show(ALL, hole)
    _play_dealer(book, shoes, dealer, to_beat, called_off)

    won = np.zeros((len(spots), len(shoes)), dtype=np.int8)
    for tenths, spot, insurers in zip(won, spots, insured, strict=True):
        tenths[insurers] = _insurance(book, dealer[insurers])
        for tables, ended in spot:
            tenths[tables] += _results(book, ended, dealer[tables], called_off[tables])
    return won


def _insurance(book: Book, dealer: Ints) -> Ints:
    """It is given back if the cards ran out before the dealer's second."""
    return np.select([book.dealer_natural.take(dealer), book.dealer_draws[dealer, NATURAL]], [10, 0], -5)


def _results(book: Book, hands: Ints, dealer: Ints, called_off: NDArray[np.bool_]) -> Ints:
    """A round that is called off keeps its losses, and pays a natural if the dealer is known to have none."""
    tenths: Ints = _look_up(book.tenths, hands, dealer)
    if called_off.any():
        to_beat = book.to_beat.take(hands)
        settled = (to_beat <= NATURAL) & ~_look_up(book.dealer_draws, dealer, to_beat)
        tenths[called_off & ~settled] = 0
    return tenths


def _play_spot(
    book: Book,
    seat: Strategy,
    shoes: Shoes,
    playing: Ints,
    up: Cards,
    first: Cards,
    dealt: Ints,
    called_off: NDArray[np.bool_],
) -> list[tuple[Tables, Ints]]:
    """Each of the spot's hands from the left: at which tables there is one, and how it ended there."""
    hands = np.ones(len(shoes), dtype=np.intp)

    def play(tables: Ints, ended: Ints) -> Ints:
        hand = ended.take(tables)
        while tables.size:
            if (out := shoes.all_out(tables)).size:
                ended[tables[out]] = hand[out]
                called_off[tables[out]] |= ~book.is_over.take(hand[out])
                tables, hand = np.delete(tables, out), np.delete(hand, out)
            line = up.take(tables).astype(np.intp)
            if len(seat.moves) > 1:
                line += _pages(book, shoes, tables) * seat.moves.shape[1]
            move = _look_up(seat.moves, line, hand)
            ended[tables] = hand = _look_up(book.staked, hand, move)
            if (splits := np.flatnonzero(move == SPLIT)).size:
                hands[tables[splits]] += 1
                hand[splits] = book.lone[hands[tables[splits]], first[tables[splits]]]
            drawing = np.flatnonzero(move >= HIT)
            tables = tables.take(drawing)
            hand = _look_up(book.drawn, hand.take(drawing), shoes.draw(tables))
        return ended

    spot: list[tuple[Tables, Ints]] = [(ALL, play(playing, dealt))]
    while (tables := np.flatnonzero(hands > len(spot))).size:
        waiting = np.empty_like(dealt)
        waiting[tables] = book.lone[hands[tables], first[tables]]
        spot.append((tables, play(tables, waiting).take(tables)))
    return spot


def _play_dealer(
    book: Book, shoes: Shoes, dealer: Ints, to_beat: Ints, called_off: NDArray[np.bool_]
) -> None:
    tables = np.flatnonzero(_look_up(book.dealer_draws, dealer, to_beat))
    while tables.size:
        if (out := shoes.all_out(tables)).size:
            called_off[tables[out]] = True
            tables = np.delete(tables, out)
        dealer[tables] = hand = _look_up(book.dealer_drawn, dealer.take(tables), shoes.draw(tables))
        tables = tables.compress(_look_up(book.dealer_draws, hand, to_beat.take(tables)))


def _pages(book: Book, shoes: Shoes, tables: Ints) -> Ints:
    """The true count in mid-round, as a place in `COUNTS`."""
    counts = shoes.true_count(tables, face_down=book.rules.peek)
    return np.minimum(np.maximum(counts, COUNTS[0]), COUNTS[-1]) - COUNTS[0]


def _look_up(table: NDArray[Any], rows: Ints, columns: NDArray[Any]) -> NDArray[Any]:
    """`table[rows, columns]`, in a third of the time."""
    found: NDArray[Any] = table.take(rows * table.shape[-1] + columns)
    return found
