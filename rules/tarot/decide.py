"""The rule book: what follows from each move."""

from rules.chance import Dice
from rules.game import Event, Events, Script, Seat
from rules.moves import Move, allows
from rules.refusal import Refusal
from rules.tarot import events as e
from rules.tarot import moves as m
from rules.tarot import ritual
from rules.tarot.deck import Face
from rules.tarot.extras import Kind
from rules.tarot.free_text import LONGEST_CLIENT, LONGEST_NOTE, LONGEST_QUESTION, objection, revised
from rules.tarot.legal import legal, why_not
from rules.tarot.ritual import DOWN, pack
from rules.tarot.state import State, evolve

# Up to this many characters, a note is stored whole when a line is added. After that, only the line is.
SHORT_NOTE = 500
# As for the times in a save.
YEARS = range(1900, 9000)


def decide(s: State, seat: Seat, move: Move) -> Events | Refusal:
    if not allows(legal(s, seat), move):
        return why_not(s, seat, move)
    match move:
        case m.Ask(text):
            return objection(text, LONGEST_QUESTION) or (e.Asked(text),)
        case m.Note(text):
            return objection(text, LONGEST_NOTE) or (e.Noted(text),)
        case m.Add(text):
            note = _with_line(s.note, text)
            if refusal := objection(note, LONGEST_NOTE):
                return refusal
            return (
                e.Noted(note) if len(note) <= SHORT_NOTE else e.Revised(len(s.note), 0, note[len(s.note) :]),
            )
        case m.Revise(at, removed, text):
            return objection(revised(s.note, at, removed, text), LONGEST_NOTE) or (
                e.Revised(at, removed, text),
            )
        case m.Client(text):
            name = " ".join(text.split())
            return objection(name, LONGEST_CLIENT) or (e.ClientNamed(name),)
        case m.Date(day):
            return (e.Dated(day),) if day.year in YEARS else Refusal("bad-year", (YEARS[0], YEARS[-1]))
        case m.Auto():
            return _all_that_is_left(s, seat)
    return (_outcome(s, move),)


def formerly(s: State, move: Move) -> Events | None:
    """Format 1 stored the whole note for each line that was added."""
    return (e.Noted(_with_line(s.note, move.text)),) if isinstance(move, m.Add) else None


def _with_line(note: str, line: str) -> str:
    return "\n".join(filter(None, (note, line)))


def _all_that_is_left(s: State, seat: Seat) -> Events:
    script = Script(s, evolve)
    while not script.state.finished:
        next_step = legal(script.state, seat)[0]
        assert isinstance(next_step, Move)
        script.add(_outcome(script.state, next_step))
    return script.events


def _outcome(s: State, move: Move) -> Event:
    # Each shuffle and each swirl has dice of its own. A question or a note has no say in the cards.
    dice, positions = Dice(s.seed, move.verb, s.swirls), s.rules.positions
    match move:
        case m.Shuffle():
            dice = Dice(s.seed, "reshuffle", s.reshuffles) if s.stage == "shuffled" else dice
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
        case m.Clarify(position):
            return _extra(s, "clarifier", 1, position)
        case m.CutCard():
            return _extra(s, "cut", s.cut_depth)
        case m.BottomCard():
            return _extra(s, "bottom", len(s.deck))
        case m.Lay(card, way_up) if s.unnamed:
            return e.DrewExtra(s.unnamed.kind, s.unnamed.position, card, way_up == "reversed")
        case m.Unlay() if s.extras:
            return e.UnlaidExtra()
        case m.Lay(card, way_up):
            return e.Laid(positions[len(s.drawn)].key, card, way_up == "reversed")
        case m.Unlay():
            return e.Unlaid(positions[len(s.drawn) - 1].key)
    raise TypeError(move)


def _extra(s: State, kind: Kind, number: int, position: int = 0) -> Event:
    if s.stage == "laid":
        return e.DrewExtra(kind, position)
    face = _picked(s, min(number, len(s.deck)))
    return e.DrewExtra(kind, position, face.card, face.reversed)


def _picked(s: State, number: int) -> Face:
    if len(s.faces) < len(s.staged):
        return s.staged[len(s.faces)]
    card, direction = s.deck[-number]
    return Face(card, s.rules.reversals and direction == DOWN)
