"""Tables with chosen cards, reached by real play. Cards are given by rank, and get whatever suit is free."""

from msgspec.structs import replace

from rules.blackjack import coach
from rules.blackjack import moves as m
from rules.blackjack.game import GAME
from rules.blackjack.hands import POINTS
from rules.blackjack.house_rules import PRESETS
from rules.cards import DECK, parse_cards


def rules_of(table="vegas", **changes):
    return PRESETS[table].changed(changes)


# Resplits take most of the analyser's time. Tests that are not about them share this table, and its caches.
QUICK, QUICK_TABLE = rules_of("downtown", split_hands=2), "--table downtown --rule split_hands=2"


def staged(rules, dealt, *moves, left=None, chips=1000):
    """The table after a bet of 10 and some moves. The cards `dealt` come first; `left`, if given, is all the
    rest of the shoe, and every other card has been discarded."""
    rest = list(DECK * rules.decks)

    def take(rank):
        return rest.pop(next(i for i, card in enumerate(rest) if POINTS[card] == POINTS[rank + "s"]))

    shoe = [take(rank) for rank in f"{dealt} {left or ''}".split()]
    shoe, discards = (shoe + rest, []) if left is None else (shoe, rest)
    state = GAME.new_game(rules, GAME.players, "staged")
    # A cut card beyond the end of the shoe never comes out.
    state = replace(state, rules=replace(rules, penetration=2.0), shoe=tuple(shoe), discards=tuple(discards))
    return play(state.with_chips(chips), m.Deal() if rules.banker else m.Bet(10), *moves)


def play(state, *moves):
    for move in moves:
        state, _events = GAME.step(state, 1, move)
    return state


def sight(state):
    return GAME.view(state, 1), GAME.legal(state, 1)


def advice_at(state):
    return coach.advise(*sight(state))


def appraised(rules, hand, up, seen=""):
    hand, (up,), seen = (parse_cards(text, suits_matter=False) for text in (hand, up, seen))
    return coach.appraise(rules, hand, up, seen, suits_matter=False)
