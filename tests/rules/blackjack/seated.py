"""Tables with several seats, reached by real play."""

from rules.blackjack.game import GAME
from rules.blackjack.moves import Bet, Decline, Hit, Split, Stand
from rules.cards import parse_cards
from rules.game import Player
from rules.moves import parse_move
from rules.refusal import Refusal
from tests.rules.blackjack.staged import rules_of


def seated(players, deck="", *moves, seed="seated", **changes):
    """`players` is as after `--players`, and `deck` as after `--deck`."""
    players = tuple(Player(*player.split(":")) for player in players.split(","))
    return played(GAME.restore(GAME.start(rules_of(**changes), players, seed, parse_cards(deck))), *moves)


def tried(state, text):
    """A move as it is typed, by the first seat to move, or by the one whose number comes first."""
    seat, text = (int(text[0]), text[2:]) if text[0].isdigit() else (GAME.to_move(state)[0], text)
    return GAME.step(state, seat, parse_move(text, GAME.moves))


def played(state, *moves):
    for move in moves:
        result = tried(state, move)
        assert not isinstance(result, Refusal), (move, result)
        state = result[0]
        assert GAME.check(state) is None
    return state


def greedy_round(state, spots):
    """Each position of a round in which all split what they can, and hit to 19. That fills a table."""
    number = state.number
    while state.number == number or state.phase != "between":
        seat = GAME.to_move(state)[0]
        legal, place = GAME.legal(state, seat), state.at(seat)
        if state.phase == "playing":
            wanted = Split(), Hit() if place.hands[place.active].total < 19 else Stand(), Stand()
            move = next(move for move in wanted if move in legal)
        else:
            move = Decline() if state.phase == "insurance" else Bet(*(10, 25, 5)[:spots])
        state, _events = GAME.step(state, seat, move)
        yield state
