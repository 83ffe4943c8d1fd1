"""What the coach says at the table, in plain mode and in a replay. Any of it may be slow."""

from rules.blackjack.counting import hi_lo
from rules.blackjack.moves import Bet
from rules.blackjack.odds import next_edge
from rules.blackjack.ramp import Ramp, ramp_bet
from rules.blackjack.standards import Standard, is_decision, lesson
from rules.blackjack.view import View
from rules.moves import Legal, Move, choice
from saves import settings
from saves.settings import Settings
from tui.games.blackjack import _
from tui.games.blackjack.advice import in_full
from tui.games.blackjack.kept_ramp import bet_rows, bet_text, kept_ramp, ramp_rows, trouble_rows
from tui.games.blackjack.narration import count_text
from tui.games.blackjack.quiet_coach import position_text
from tui.text.layout import Row, dotted, tone_of


def standard_of(chosen: Settings) -> Standard:
    return chosen.index_plays if chosen.against == "indices" else chosen.against


def advise(
    view: View, legal: Legal, standard: Standard, ramp: Ramp | None, *, counted: bool = True
) -> list[Row]:
    """Unless `counted`, it says nothing from which the count could be told."""
    if not (counted and _before_the_deal(view, legal)):
        return in_full(lesson(view, legal, standard), counted=counted)
    return [*edge_rows(view), Row(), *(ramp_rows(ramp, view, legal) or in_full(None))]


def advise_as_set(view: View, legal: Legal) -> list[Row]:
    """For plain mode, where the player is this computer's user."""
    trouble = trouble_rows() if _before_the_deal(view, legal) else []
    return [*trouble, *advise(view, legal, standard_of(settings.load()[0]), kept_ramp())]


def edge_rows(view: View, *, past: bool = False) -> list[Row]:
    """Before a deal. It takes a few tenths of a second, so call it on the coach's thread."""
    edge = round(next_edge(view), 2)
    fresh = view.shuffle_due or not (view.discards or view.face_up)
    about = _("With best play, from a fresh shoe.") if fresh else _("With best play, from the cards left.")
    if past and not fresh:
        about = _("With best play, from the cards left then.")
    return [Row(_("Your edge"), tone_of(edge), right=f"{edge:+z.2f}%", bold=True), Row(about, "dim")]


def outlook(view: View, legal: Legal, ramp: Ramp | None) -> str:
    if not _before_the_deal(view, legal):
        return ""
    edge = _("edge {edge}").format(edge=f"{next_edge(view):+z.2f}%")
    if not (ramp and view.rules.penetration):
        return edge
    return dotted(edge, _("ramp {chips}").format(chips=bet_text(ramp_bet(ramp, view, legal))))


def review(view: View, legal: Legal, move: Move, standard: Standard) -> list[Row]:
    """The reasons for the verdict on a past move."""
    if not _before_the_deal(view, legal):
        taught = lesson(view, legal, standard)
        title = [Row(position_text(view, legal), bold=True)] if is_decision(legal) else []
        return [*title, *in_full(taught)] if taught else []
    ramp = kept_ramp()
    wrong = bet_rows(ramp, view, legal, move) if ramp else []
    # This stays on show while the round is dealt, and the count on the felt moves on.
    when = [Row(_("Before the bet"), bold=True)]
    if view.rules.penetration:
        when.append(Row(_("True count"), right=count_text(hi_lo(view).true)))
    return [
        *when,
        *edge_rows(view, past=True),
        Row(),
        *(wrong or ramp_rows(ramp, view, legal) or trouble_rows()),
    ]


def _before_the_deal(view: View, legal: Legal) -> bool:
    return choice(legal, Bet) is not None and not view.rules.banker
