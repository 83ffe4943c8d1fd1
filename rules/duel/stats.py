"""The duel's statistics, in match points: 1 for a win, -1 for a loss."""

from rules.duel import coach
from rules.duel import events as e
from rules.duel.rounds import Role, result_for
from rules.duel.view import View
from rules.moves import Legal, Move
from rules.stats import Counted, Grade, Moment, Result, opponent_key

OUTCOMES = {1: "won", 0: "drawn", -1: "lost"}


def count(moment: Moment[View]) -> Counted:
    ended = moment.find(e.MatchEnded)
    if ended is None:
        return Counted()
    view = moment.after
    role: Role = "host" if view.host.seat == moment.seat else "guest"
    mine, theirs = view.sides(role)
    net = result_for(role, ended.winner)
    outcome, against = OUTCOMES[net], opponent_key(moment.players[theirs.seat - 1])
    counts = {"matches": 1, outcome: 1, f"{outcome}_against:{against}": 1}
    return Counted(counts, Result(net, 0, mine.score - theirs.score))


def grade(view: View, legal: Legal, move: Move) -> Grade | None:
    verdict = coach.verdict(view, legal, move)
    return None if verdict is None else Grade(verdict, verdict.cost or 0.0)
