"""Who takes a round, and who the match. The table and the solver both score with these."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.duel.cards import POINTS, REVERSE, Cards
from rules.duel.house_rules import Ties

TURNS = 3
ROUNDS = 3
WINS_NEEDED = 2

Role = Literal["host", "guest"]
Winner = Literal["host", "guest", "nobody"]
ROLES: tuple[Role, Role] = ("host", "guest")
FOR_HOST: dict[Winner, int] = {"host": 1, "nobody": 0, "guest": -1}
_WINNER = {points: name for name, points in FOR_HOST.items()}


class Round(Struct, frozen=True, forbid_unknown_fields=True):
    """The cards shown in one round, turn by turn, and how it stands. `sums` has the host's first."""

    host: Cards = ()
    guest: Cards = ()
    sums: tuple[int, int] = (0, 0)
    low_wins: bool = False
    winner: Winner | None = None


def shown(host: Cards, guest: Cards) -> Round:
    """A round with these cards on the table, not yet settled."""
    sums = sum(POINTS[card] for card in host), sum(POINTS[card] for card in guest)
    return Round(host, guest, sums, low_wins=(host + guest).count(REVERSE) % 2 == 1)


def result_for(role: Role, winner: Winner) -> int:
    """1 if this side is the winner, -1 if the other is, and 0 if nobody is."""
    return FOR_HOST[winner] * FOR_HOST[role]


def favour(ties: Ties, role: Role) -> int:
    """What an equal sum gives this side while high wins: the round (1), nothing (0), or a loss (-1)."""
    return 0 if ties == "void" else result_for(role, "guest")


def round_result(margin: int, low_wins: bool, tie: int) -> int:
    """1, 0 or -1 for the side whose sum is `margin` higher, and whose `favour` is `tie`."""
    higher = _sign(margin) or tie
    return -higher if low_wins else higher


def match_result(lead: int, rounds: int) -> int | None:
    """1, 0 or -1 for the side that has won `lead` more of the rounds so far; None while play goes on.

    Before the last round, two wins can only be two to nil, so the lead is all that counts.
    """
    if rounds < ROUNDS and abs(lead) < WINS_NEEDED:
        return None
    return _sign(lead)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def round_winner(ties: Ties, played: Round) -> Winner:
    host, guest = played.sums
    return _WINNER[round_result(host - guest, played.low_wins, favour(ties, "host"))]


def wins(rounds: Iterable[Round]) -> tuple[int, int]:
    winners = [played.winner for played in rounds]
    return winners.count("host"), winners.count("guest")


def match_winner(rounds: Sequence[Round]) -> Winner | None:
    host, guest = wins(rounds)
    result = match_result(host - guest, sum(played.winner is not None for played in rounds))
    return None if result is None else _WINNER[result]


def cards_played(rounds: Sequence[Round]) -> tuple[Cards, Cards]:
    """All that the host and the guest have shown, in order."""
    return tuple(c for r in rounds for c in r.host), tuple(c for r in rounds for c in r.guest)


def scored(ties: Ties, host: Cards, guest: Cards) -> tuple[Round, ...]:
    """The rounds that these cards make. The last is the one in play, unless the match ended with it.

    Cards that would come after the end are left out.

    >>> scored("void", ("3", "1", "1"), ("4", "2", "5"))[0]
    Round(host=('3', '1', '1'), guest=('4', '2', '5'), sums=(5, 11), low_wins=False, winner='guest')
    """
    rounds: list[Round] = []
    while match_winner(rounds) is None:
        turns = slice(len(rounds) * TURNS, (len(rounds) + 1) * TURNS)
        played = shown(host[turns], guest[turns])
        if len(played.host) < TURNS:
            return (*rounds, played)
        rounds.append(replace(played, winner=round_winner(ties, played)))
    return tuple(rounds)
