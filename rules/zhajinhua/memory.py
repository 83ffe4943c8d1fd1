"""What a finished hand adds to the bots' memory. It is all public, and it goes with a seat's occupant."""

from msgspec.structs import replace

from rules.zhajinhua.hands import percentile
from rules.zhajinhua.state import State
from rules.zhajinhua.tallies import BLANK, due, merged, noted


def remembered(s: State) -> State:
    pairs = zip(s.accounts, s.seats, strict=True)
    accounts = tuple(account.after(place.net, s.rules) if place.held else account for account, place in pairs)
    recent = []
    for tally, place, cards in zip(s.recent, s.seats, s.hands, strict=True):
        shown = percentile(s.rules, cards) if (place.seat, None) in s.known else None
        recent.append(noted(tally, place.moves, shown, s.rules.rungs))
    if due(s.number):
        tallies = tuple(map(merged, s.tallies, recent))
        return replace(s, accounts=accounts, tallies=tallies, recent=(BLANK,) * len(recent))
    return replace(s, accounts=accounts, recent=tuple(recent))
