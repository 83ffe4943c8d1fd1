"""How a reading goes, for someone who has never held a tarot deck."""

from rules.house_rules import Value
from rules.tarot.free_text import LONGEST_NOTE, LONGEST_QUESTION
from rules.tarot.house_rules import Rules
from rules.tarot.spreads import Spread
from rules.tarot.view import View
from tui.games.tarot import _, card_names, narration
from tui.text.layout import Row, heading


def rule_words(key: str) -> tuple[str, str]:
    return {
        "deck": (_("Deck"), _("All 78 cards, or only the 22 major arcana, which speak of larger themes.")),
        "spread": (_("Spread"), _("Enter lists them all, and lets you make your own.")),
        "directions": (_("Directions"), _("How many ways a card can point while you stir.")),
        "reversals": (_("Reversals"), _("Whether a card that comes out upside down is read differently.")),
    }[key]


def value_words(key: str, value: Value | Spread) -> str | None:
    if isinstance(value, Spread):
        return value.name
    if key == "deck":
        return _("78 cards") if value == "full" else _("22 majors")
    return card_names.spread(str(value)).name if key == "spread" else None


def steps() -> dict[str, Row]:
    """Each step of the ritual, under the stage at which it is taken."""
    texts = {
        "fresh": (_("Shuffle"), _("An ordinary shuffle and a cut. It changes the order, and turns no card.")),
        "shuffled": (
            _("Stir"),
            _(
                "The cards slide over the cloth and turn, which is where reversals come from. "
                "The first stir fixes the way round. One is enough for a fair deck."
            ),
        ),
        "swirled": (_("Gather"), _("Your two hands push the cards into one pile, lying sideways.")),
        "gathered": (
            _("Cut"),
            _(
                "Pile 1, from the bottom, stays in the middle. "
                "Pile 2 goes toward the reader, and pile 3 toward the asker."
            ),
        ),
        "cut": (_("Stack"), _("Pile 1 goes on top, pile 2 under it, and pile 3 at the bottom.")),
        "stacked": (
            _("Turn"),
            _("A quarter turn counterclockwise. What pointed right is upright, and the rest reversed."),
        ),
        "turned": (_("Draw"), _("Pick any card of the fan for each place. Then turn them over, one by one.")),
    }
    return {stage: Row(text, lead=name) for stage, (name, text) in texts.items()}


def _watched_steps() -> dict[str, Row]:
    """The same, for someone whose hands are not the ones on the cards."""
    texts = {
        "swirled": _("The reader pushes the cards into one pile, lying sideways."),
        "turned": _("The reader picks a card of the fan for each place, and turns them over one by one."),
    }
    return {stage: row._replace(text=texts.get(stage, row.text)) for stage, row in steps().items()}


def guide(view: View, *, watching: bool = False) -> list[Row]:
    """What `g` shows: the step at hand or, once there is a spread, the whole of it."""
    if view.stage != "laid" and len(view.drawn) < len(view.rules.positions):
        shown = ("shuffled", "swirled") if view.stage == "swirled" else (view.stage,)
        return [(_watched_steps() if watching else steps())[stage] for stage in shown]
    asked = [heading(_("Question")), Row(view.question), Row()] if view.question else []
    cards = [heading(card_names.spread(view.rules.spread).name), *narration.card_list(view)]
    return [
        *map(Row, narration.particulars(view)),
        *asked,
        *as_a_whole(view),
        Row(),
        *cards,
        Row(),
        Row(narration.caution(), "dim"),
    ]


def as_a_whole(view: View) -> list[Row]:
    if view.finished:
        remarks = [Row(text, lead="•") for text in narration.overview(view)]
    else:
        remarks = [Row(_("The overview comes once every card is face up."), "dim")]
    noted = [Row(), heading(_("Notes")), Row(view.note)] if view.note else []
    return [heading(_("Overview")), *remarks, *noted]


def rules_help(rules: Rules) -> list[Row]:
    spread = card_names.spread(rules.spread)
    limits = _(
        "A finished reading is kept in the reader's journal, to be searched, added to and exported. "
        "A question holds up to {question:,} characters, and a note {note:,}."
    )
    return [
        heading(_("A reading")),
        Row(_("The reader handles the deck, a step at a time, and may leave at any step and resume there.")),
        Row(narration.caution()),
        Row(),
        *_watched_steps().values(),
        Row(),
        heading(spread.name),
        Row(spread.about),
        *(Row(position.asks, lead=position.name) for position in spread.positions),
        Row(),
        heading(_("The cards")),
        Row(_("The meanings and the pictures follow the Rider-Waite-Smith tradition.")),
        Row(_("Cards that were laid with a real deck can be entered here, in place of the shuffle.")),
        Row(_("A clarifier is one more card for a position. The cut and bottom cards can be shown too.")),
        Row(),
        heading(_("The journal")),
        Row(limits.format(question=LONGEST_QUESTION, note=LONGEST_NOTE)),
    ]


def journal_help() -> list[Row]:
    search = _(
        "Search by words of a question or a note, by a client, by a date such as 2026/12, "
        "or by a card: 3 of Cups, or Tower reversed."
    )
    return [
        Row(_("Every finished reading is here, newest first. One that is under way is among the saves.")),
        Row(_("A card marked ▼ was reversed.")),
        Row(),
        Row(_("Read it again, card by card."), lead="enter"),
        Row(_("Write notes on it, or add to them."), lead="n"),
        Row(_("Export a finished reading, as a web page for a client or as Markdown."), lead="x"),
        Row(_("Delete it, and bring it back."), lead="d u"),
        Row(search, lead="/"),
        Row(_("Show only one client's readings."), lead="i"),
        Row(_("Begin a reading, or enter one that you laid with a real deck."), lead="o l"),
        Row(_("Your card of the day, with its notes and the days before."), lead="c"),
        Row(_("Browse the whole deck, and write your own keywords and notes for a card."), lead="b"),
        Row(_("Choose the deck whose pictures you read with, or add your own."), lead="p"),
    ]


def table_keys(*, watching: bool, on_page: bool) -> list[Row]:
    looking = [
        Row(_("See the chosen card alone and large, and the spread again."), lead="z"),
        Row(_("Here the coach is a guide: to the step at hand, and then to the whole spread."), lead="g"),
    ]
    if watching:
        return [Row(_("Look at another card, until the reader chooses the next."), lead="← →"), *looking]
    rows = [
        Row(_("The next step, whichever it is. Tab picks another."), lead="enter"),
        Row(_("Write a question, or notes."), lead="q n"),
        Row(_("Name the client."), lead="i"),
        Row(_("Shuffle; gather; cut; stack; turn the deck."), lead="s h c k v"),
        Row(_("Stir clockwise, or counterclockwise. Hold the key to keep stirring."), lead="w e"),
        Row(_("Size the piles, move along the fan, or choose a card to read."), lead="↑↓ ←→"),
        Row(_("Draw a card, and turn one over."), lead="d r"),
        Row(_("Do all that is left, for a quick reading."), lead="a"),
        Row(_("In the spread, draw a clarifier for the chosen position."), lead="c"),
        Row(_("More: the date, the cut card, the bottom card, and your own words on a card."), lead="m"),
        Row(_("Enter a card from a real deck, and take one back."), lead="l u"),
        Row(_("Export a finished reading, as a web page for a client or as Markdown."), lead="x"),
        Row(_("Begin another reading, once this one is finished."), lead="o"),
    ]
    at_a_desk = ("q n", "i", "m", "l u", "x", "o")
    return [*(row for row in rows if not (on_page and row.lead in at_a_desk)), *looking]
