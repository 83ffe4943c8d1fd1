"""The rule book: what follows from each move."""

from rules.duel import events as e
from rules.duel.legal import legal, why_not
from rules.duel.moves import Play
from rules.duel.rounds import TURNS, match_winner, round_winner
from rules.duel.state import State, evolve
from rules.game import Events, Script, Seat
from rules.moves import Move, allows
from rules.refusal import Refusal


def decide(s: State, seat: Seat, move: Move) -> Events | Refusal:
    if not allows(legal(s, seat), move):
        return why_not(s, seat, move)
    if not isinstance(move, Play):
        return (e.MatchBegan(s.number + 1, host=s.guest),)
    table = Script(s, evolve)
    table.add(e.CardPlayed(seat, next(card for card in s.hands[seat - 1] if card == move.card)))
    host, guest = table.state.down[s.host - 1], table.state.down[s.guest - 1]
    if host and guest:
        table.add(e.CardsShown(host, guest))
        if len(table.state.rounds[-1].host) == TURNS:
            _settle(table)
    return table.events


def _settle(table: Script[State]) -> None:
    played = table.state.rounds[-1]
    table.add(e.RoundSettled(round_winner(table.state.rules.ties, played), played.sums, played.low_wins))
    if winner := match_winner(table.state.rounds):
        table.add(e.MatchEnded(winner))
    else:
        table.add(e.RoundBegan(len(table.state.rounds) + 1))
