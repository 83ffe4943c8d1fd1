"""A reading in sentences: each step, each card, and what the spread shows as a whole."""

from typing import assert_never

from rules.game import HUMAN, Player
from rules.moves import Move
from rules.tarot import events as e
from rules.tarot import overview as o
from rules.tarot.deck import FACTS, SUITS, Face, Suit
from rules.tarot.ritual import Way, smallest_pile
from rules.tarot.view import View
from tui.games.tarot import _, card_names
from tui.games.tarot.lore import PositionLore
from tui.text.layout import Row, heading, width
from tui.text.seating import Seating


def place(view: View, at: int) -> PositionLore:
    """The words for a position of the spread or, after those, for an extra card."""
    positions = card_names.spread(view.rules.spread).positions
    if at < len(positions):
        return positions[at]
    extra = view.extras[at - len(positions)]
    if extra.kind == "cut":
        return PositionLore(_("Cut card"), _("In what frame of mind is the question asked?"))
    if extra.kind == "bottom":
        return PositionLore(_("Bottom card"), _("What lies under the whole matter, unspoken?"))
    name = positions[extra.position - 1].name
    return PositionLore(
        _("Clarifier for {place}").format(place=name),
        _("What more is there to see in “{place}”?").format(place=name),
    )


def names(players: tuple[Player, ...], usual: tuple[str, ...]) -> tuple[str, ...]:
    """To a client, whoever lays the cards is no numbered player."""
    (reader,) = players
    return (_("the reader"),) if reader.kind == HUMAN and not reader.name and usual != (_("You"),) else usual


def way_name(way: Way) -> str:
    return _("clockwise") if way == "clockwise" else _("counterclockwise")


def move_name(move: Move, _seating: Seating) -> str:
    return {
        "ask": _("Question"),
        "shuffle": _("Shuffle"),
        "swirl": _("Stir"),
        "gather": _("Gather"),
        "cut": _("Cut"),
        "stack": _("Stack"),
        "turn": _("Turn"),
        "draw": _("Draw"),
        "reveal": _("Turn over"),
        "auto": _("All the rest"),
        "lay": _("Real deck"),
        "unlay": _("Take back"),
        "note": _("Notes"),
        "add": _("Notes"),
        "revise": _("Notes"),
        "client": _("Client"),
        "date": _("Date"),
        "clarify": _("Clarify"),
        "cut-card": _("Cut card"),
        "bottom-card": _("Bottom card"),
    }[move.verb]


def narrate(event: e.AnyEvent, view: View, seating: Seating) -> list[Row]:
    def say(to_reader: str, to_watcher: str, *numbers: object, **values: object) -> list[Row]:
        return [Row(seating.say(to_reader, to_watcher, *numbers, **values))]

    match event:
        case e.Asked(text):
            return [Row(_question(text, seating) if text else _("No question is asked."))]
        case e.Noted(text):
            return [Row(_("Your note: {text}").format(text=text) if text else _("There is no note."))]
        case e.Revised():
            return [Row(_("Your note is kept."))]
        case e.ClientNamed(text):
            return [Row(labelled(_("Client"), text) if text else _("The reading has no client."))]
        case e.Dated(date):
            return [Row(labelled(_("Date"), date.isoformat()))]
        case e.Shuffled() if view.shuffles > 1:
            return say(_("You shuffle again."), _("The reader shuffles again."))
        case e.Shuffled():
            return say(
                _("You shuffle the deck, and cut it."), _("The reader shuffles the deck, and cuts it.")
            )
        case e.Swirled(way):
            return say(
                _("You stir the cards {way}."), _("The reader stirs the cards {way}."), way=way_name(way)
            )
        case e.Gathered():
            return say(
                _("You push the cards together into one sideways pile."),
                _("The reader pushes the cards together into one sideways pile."),
            )
        case e.DeckCut():
            return say(
                _("You cut three piles, of {0}, {1} and {2} cards."),
                _("The reader cuts three piles, of {0}, {1} and {2} cards."),
                *view.piles,
            )
        case e.Stacked():
            return say(
                _("You stack the piles, with the first on top."),
                _("The reader stacks the piles, with the first on top."),
            )
        case e.Turned():
            return say(
                _("You turn the deck, and fan it out."), _("The reader turns the deck, and fans it out.")
            )
        case e.Drew(number):
            name = place(view, len(view.drawn) - 1).name
            return say(
                _("You draw card {number} of the fan, face down, for “{place}”."),
                _("The reader draws card {number} of the fan, face down, for “{place}”."),
                number=number,
                place=name,
            )
        case e.Revealed() | e.Laid():
            return _told(view, len(view.faces) - 1) + (_whole(view) if view.finished else [])
        case e.Unlaid():
            return say(
                _("You take back the card for “{place}”."),
                _("The reader takes back the card for “{place}”."),
                place=place(view, len(view.drawn)).name,
            )
        case e.DrewExtra(card=card):
            return _told(view, view.size - 1) if card else []
        case e.UnlaidExtra():
            return say(_("You take back the last card."), _("The reader takes back the last card."))
        case _:
            assert_never(event)


def describe(view: View, seating: Seating) -> list[Row]:
    rows = []
    if view.stage == "fresh":
        spread = card_names.spread(view.rules.spread)
        rows.append(Row(labelled(spread.name, spread.about) if spread.about else spread.name))
    if view.finished:
        rows += map(Row, particulars(view))
    if view.finished and view.question:
        rows.append(Row(_question(view.question, seating)))
    rows += [Row(labelled(row.lead, row.text)) for row in card_list(view)]
    if view.finished and view.note:
        rows.append(Row(_("Your note: {text}").format(text=view.note)))
    return [*rows, Row(awaited(view))] if seating.here else rows


def labelled(label: str, text: str) -> str:
    return _("{label}: {text}").format(label=label, text=text)


def particulars(view: View) -> list[str]:
    """The client and the date, if the reading was given them."""
    given = ((_("Client"), view.client), (_("Date"), view.date))
    return [labelled(label, str(value)) for label, value in given if value]


def _question(text: str, seating: Seating) -> str:
    return seating.say(_("Your question: {text}"), _("The question: {text}"), text=text)


def awaited(view: View) -> str:
    if view.stage == "laid" and view.unnamed is not None:
        return _("Which card did you lay for “{place}”?").format(place=place(view, view.unnamed).name)
    if view.finished:
        return _("The reading is complete, and kept in your journal.")
    if view.stage == "turned" and len(view.drawn) < len(view.rules.positions):
        return _("Pick a card for “{place}”.").format(place=place(view, len(view.drawn)).name)
    if view.stage == "turned":
        return _("Turn over “{place}” when you are ready.").format(place=place(view, len(view.faces)).name)
    return {
        "fresh": _("Ask a question, if you like. Then shuffle."),
        "shuffled": _("Spread the cards over the cloth, and stir them either way."),
        "swirled": _("Stir for as long as you like. Then gather the cards."),
        "gathered": _("Cut three piles, of at least {least} cards each.").format(
            least=smallest_pile(view.fan)
        ),
        "cut": _("Stack the three piles."),
        "stacked": _("Turn the deck to face you."),
    }[view.stage]


def meaning(face: Face, cells: int = 80) -> list[Row]:
    """The keywords, in lines of this width that split none of them, and then the text."""
    sense = card_names.sense(face)
    lines = [sense.keywords[0]]
    for keyword in sense.keywords[1:]:
        longer = f"{lines[-1]} · {keyword}"
        lines[-1:] = [longer] if width(longer) <= cells else [lines[-1], keyword]
    return [*(Row(line, bold=True) for line in lines), Row(), Row(sense.text)]


def card_list(view: View) -> list[Row]:
    faces = map(view.face_at, range(len(view.drawn) + len(view.extras)))
    return [
        Row(card_names.face_name(face) if face else _("face down"), lead=place(view, at).name)
        for at, face in enumerate(faces)
    ]


def overview(view: View) -> list[str]:
    """A sentence or two for each thing that stands out in a finished spread."""
    if len(view.faces) == 1:
        return [_("One card has no pattern to show. Stay with it a while, and see what it brings to mind.")]
    nothing = _(
        "Nothing stands out in the mix. Read the cards in order, and look for the story between them."
    )
    remarks = [_remark(remark) for remark in o.overview(view)] or [nothing]
    return [*remarks, _tally(view)] if view.rules.deck == "full" else remarks


def caution() -> str:
    return _("The cards foretell nothing. Keep what helps you think, and leave the rest.")


def _told(view: View, at: int) -> list[Row]:
    face, where = view.face_at(at), place(view, at)
    assert face
    title = " · ".join(
        (card_names.card_name(face.card), card_names.number(face.card), card_names.way_up(face))
    )
    rest = (Row(where.asks, "dim"), *(row._replace(bold=False) for row in meaning(face)))
    return [Row(labelled(where.name, title), bold=True), *(row for row in rest if row.text)]


def _whole(view: View) -> list[Row]:
    return [heading(_("Overview"))._replace(tone="ink"), *map(Row, overview(view)), Row(caution(), "dim")]


def _tally(view: View) -> str:
    suits = [FACTS[face.card].suit for face in view.faces]
    kinds = [(None, _("the majors")), *((suit, card_names.suit_name(suit)) for suit in SUITS)]
    counts = (
        _("{count} from {kind}").format(count=suits.count(suit), kind=name)
        for suit, name in kinds
        if suit in suits
    )
    return _("In all: {counts}.").format(counts=pause().join(counts))


def _remark(remark: o.Remark) -> str:
    match remark:
        case o.ManyMajors(count, expected):
            text = _(
                "There are {count} major arcana, where {expected:.1f} is usual. "
                "Does this matter reach further than everyday affairs?"
            )
            return text.format(count=count, expected=expected)
        case o.LeadingSuit(suit, count):
            text = _("{suit} lead, with {count} cards. Much here may turn on {theme}.")
            return text.format(suit=card_names.suit_name(suit), count=count, theme=_suit_theme(suit))
        case o.MissingSuit(suit):
            text = _("There are no {suit}. Have you left {theme} out of the picture?")
            return text.format(suit=card_names.suit_name(suit), theme=_suit_theme(suit))
        case o.RepeatedNumber(number, cards):
            text = _("The number {number} repeats ({cards}). It speaks of {theme}.")
            listed = pause().join(map(card_names.card_name, cards))
            return text.format(number=number, cards=listed, theme=_number_theme(number))
        case o.ManyCourts(count):
            text = _("There are {count} court cards. Who else has a part in this, and which part is yours?")
            return text.format(count=count)
        case o.MostlyReversed(count):
            text = _("{count} cards are reversed. What is held back, or still going on inside?")
            return text.format(count=count)
    raise TypeError(remark)


def pause() -> str:
    """What stands between the items of a list."""
    return _("{0}, {1}").format("", "")


def _suit_theme(suit: Suit) -> str:
    return {
        "wands": _("drive and ambition"),
        "cups": _("feelings and relationships"),
        "swords": _("clear thought and hard truths"),
        "pentacles": _("work, money and the body"),
    }[suit]


def _number_theme(number: int) -> str:
    return (
        _("beginnings"),
        _("pairs and choices"),
        _("growth among others"),
        _("rest and stability"),
        _("friction and loss"),
        _("balance regained"),
        _("a test of resolve"),
        _("effort and movement"),
        _("the last stretch"),
        _("an ending, and what follows it"),
    )[number - 1]
