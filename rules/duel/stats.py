"""The duel's statistics, in match points: 1 for a win, -1 for a loss."""

from rules.duel import coach
from rules.duel import events as e
from rules.duel.view import View
from rules.moves import Legal, Move
from rules.stats import Counted, Grade, Moment, Result, opponent_key


def count(moment: Moment[View]) -> Counted:
    ended = next((event for event in moment.events if isinstance(event, e.MatchEnded)), None)
    if ended is None:
        return Counted()
    view = moment.after
    role = "host" if view.host.seat == moment.seat else "guest"
    mine, theirs = (view.host, view.guest) if role == "host" else (view.guest, view.host)
    outcome, net = (
        ("drawn", 0) if ended.winner == "nobody" else ("won", 1) if ended.winner == role else ("lost", -1)
    )
    against = opponent_key(moment.players[theirs.seat - 1])
    counts = {"matches": 1, outcome: 1, f"{outcome}_against:{against}": 1}
    return Counted(counts, Result(net, 0, mine.score - theirs.score))


def grade(view: View, legal: Legal, move: Move) -> Grade | None:
    verdict = coach.verdict(view, legal, move)
    return None if verdict is None else Grade(verdict, verdict.cost or 0.0)
