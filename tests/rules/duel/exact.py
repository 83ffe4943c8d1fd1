"""Whole-game sums over a bot's chances, with no sampling, and with the rules written out afresh."""

from functools import cache

from rules.duel.position import OPENING, Position


def after(at, card, reply, ties, role):
    """The next position or, at the end of the match, 1, 0 or -1."""
    mine, theirs = at.mine.replace(card, "", 1), at.theirs.replace(reply, "", 1)
    margin = at.margin + int(card.replace("R", "0")) - int(reply.replace("R", "0"))
    low = at.low_wins != ((card == "R") != (reply == "R"))
    if len(mine) not in (8, 5, 2):
        return Position(mine, theirs, at.lead, margin, low)
    lead = at.lead
    if margin:
        lead += 1 if (margin < 0) == low else -1
    elif ties == "guest":
        lead += 1 if role == ("host" if low else "guest") else -1
    if abs(lead) == 2 or len(mine) == 2:
        return (lead > 0) - (lead < 0)
    return Position(mine, theirs, lead)


def chances(style, at, ties, role):
    weights = style(at, ties, role)
    total = sum(weights.values())
    return [(card, weight / total) for card, weight in weights.items() if weight]


def held_to(style, ties, role, start=OPENING):
    """What a bot gets against the best response: an opponent who knows its chances in every position."""

    @cache
    def value(at):
        if isinstance(at, int):
            return at
        mix = chances(style, at, ties, role)
        return min(
            sum(chance * value(after(at, card, reply, ties, role)) for card, chance in mix)
            for reply in set(at.theirs)
        )

    return value(start)


def results(style, rival, ties, role, start=OPENING):
    """The chances that a bot wins, and that it loses, against another."""
    other = "guest" if role == "host" else "host"

    @cache
    def ends(at):
        if isinstance(at, int):
            return at == 1, at == -1
        replies = chances(rival, Position(at.theirs, at.mine, -at.lead, -at.margin, at.low_wins), ties, other)
        won = lost = 0.0
        for card, chance in chances(style, at, ties, role):
            for reply, their_chance in replies:
                win, loss = ends(after(at, card, reply, ties, role))
                won += chance * their_chance * win
                lost += chance * their_chance * loss
        return won, lost

    return ends(start)
