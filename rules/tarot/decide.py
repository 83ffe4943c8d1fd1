"""The rule book: what follows from each move."""

from rules.chance import Dice
from rules.game import Event, Events, Script, Seat
from rules.moves import Move, allows
from rules.refusal import Refusal
from rules.tarot import events as e
from rules.tarot import moves as m
from rules.tarot import ritual
from rules.tarot.deck import Face
from rules.tarot.free_text import LONGEST_NOTE, LONGEST_QUESTION, objection
from rules.tarot.legal import legal, why_not
from rules.tarot.ritual import DOWN, pack
from rules.tarot.state import State, evolve


def decide(s: State, seat: Seat, move: Move) -> Events | Refusal:
    if not allows(legal(s, seat), move):
        return why_not(s, seat, move)
    match move:
        case m.Ask(text):
            return objection(text, LONGEST_QUESTION) or (e.Asked(text),)
        case m.Note(text):
            return objection(text, LONGEST_NOTE) or (e.Noted(text),)
        case m.Add(text):
            note = "\n".join(filter(None, (s.note, text)))
            return objection(note, LONGEST_NOTE) or (e.Noted(note),)
        case m.Auto():
            return _all_that_is_left(s, seat)
    return (_outcome(s, move),)


def _all_that_is_left(s: State, seat: Seat) -> Events:
    script = Script(s, evolve)
    while not script.state.finished:
        next_step = legal(script.state, seat)[0]
        assert isinstance(next_step, Move)
        script.add(_outcome(script.state, next_step))
    return script.events


def _outcome(s: State, move: Move) -> Event:
    # Each swirl has dice of its own. A question or a note has no say in the cards.
    dice, positions = Dice(s.seed, move.verb, s.swirls), s.rules.positions
    match move:
        case m.Shuffle():
            return e.Shuffled(pack(ritual.shuffle(s.deck, dice)))
        case m.Swirl(way):
            way = way or s.way or "clockwise"
            return e.Swirled(way, pack(ritual.swirl(s.deck, way, s.rules.directions, dice)))
        case m.Gather():
            return e.Gathered(pack(ritual.gather(s.deck, dice)))
        case m.Cut(int(first), int(second)):
            return e.DeckCut(first, second)
        case m.Cut():
            sizes = [(a, b) for a, seconds in ritual.cuts(len(s.deck)).items() for b in seconds]
            return e.DeckCut(*(s.staged_cut or dice.pick(sizes)))
        case m.Stack() if s.cut:
            return e.Stacked(pack(ritual.stack(s.deck, *s.cut)))
        case m.Turn():
            return e.Turned(pack(ritual.turn(s.deck)))
        case m.Draw(number):
            face = _picked(s, number or 1)
            return e.Drew(number or 1, face.card, face.reversed)
        case m.Reveal():
            face = s.drawn[s.revealed]
            return e.Revealed(positions[s.revealed].key, face.card, face.reversed)
        case m.Lay(card, way_up):
            return e.Laid(positions[len(s.drawn)].key, card, way_up == "reversed")
        case m.Unlay():
            return e.Unlaid(positions[len(s.drawn) - 1].key)
    raise TypeError(move)


def _picked(s: State, number: int) -> Face:
    if len(s.drawn) < len(s.staged):
        return s.staged[len(s.drawn)]
    card, direction = s.deck[-number]
    return Face(card, s.rules.reversals and direction == DOWN)
