"""The coach's figures and reasons, in words. The table, the drills and `odds` all speak with them."""

from itertools import count

from rules.blackjack import chart
from rules.blackjack.coach import Advice
from rules.blackjack.hands import POINTS, Hand
from rules.blackjack.indices import Index
from rules.blackjack.odds.position import ACE, TIE, Rank
from rules.blackjack.reasons import Code, Reason
from rules.blackjack.standards import Lesson
from rules.cards import Card
from rules.moves import Move
from tui.games.blackjack import _
from tui.games.blackjack.narration import count_text, total_text, verb_name
from tui.text.layout import Row
from tui.text.notation import amount, chance_text, loss_text, value_text


def _places(advice: Advice) -> int:
    """Three, or as many as it takes to show that the best move beats the next."""
    best, *others = advice.ev.values()
    worse = [value for value in others if best - value > TIE]
    return next(n for n in count(3) if not worse or round(best, n) != round(worse[0], n))


def hand_text(hand: Hand, up: Card, *, may_split: bool) -> str:
    """A position as players name it: `8,8 against 10`."""
    return cell_text(chart.row_of(hand, may_split=may_split), POINTS[up])


def cell_text(row: chart.Row | None, up: Rank) -> str:
    """With no row, it is the offer of insurance."""
    if row is None:
        return _("Insurance")
    return _("{hand} against {up}").format(hand=row_text(row), up=points_text(up))


def row_text(row: chart.Row) -> str:
    if row.kind == "pair":
        return f"{points_text(row.number)},{points_text(row.number)}"
    return total_text(row.number, row.kind == "soft")


def points_text(rank: Rank) -> str:
    return "A" if rank == ACE else str(rank)


def figures(advice: Advice, advised: Move | None = None) -> list[Row]:
    """Each move's value, and the dealer's chance to bust. The move `advised`, or the best, comes first."""
    first = (advised or advice.best).verb
    if "bet" in advice.ev:
        rows = [Row(_("This deal"), "accent", right=value_text(advice.ev["bet"]), bold=True)]
    else:
        rows, places = [Row(right=_("value in bets"), tone="dim")], _places(advice)
        for verb in sorted(advice.ev, key=lambda verb: verb != first):
            best, name, figure = verb == first, verb_name(verb), value_text(advice.ev[verb], places)
            rows.append(Row(name, "accent" if best else "ink", "▶" if best else " ", figure, best))
    if advice.dealer_bust is not None:
        rows.append(Row(_("Dealer busts"), "dim", right=chance_text(advice.dealer_bust)))
    return rows


def in_full(lesson: Lesson | None, *, counted: bool = True) -> list[Row]:
    if lesson is None:
        return [Row(_("When it is your turn to play a hand, I will weigh each move."), "dim")]
    return [*figures(lesson.advice, lesson.move), Row(), *teaching(lesson, counted=counted)]


def teaching(lesson: Lesson, *, counted: bool = True) -> list[Row]:
    """Why the standard asks for its move. Unless `counted`, the true count is left for the player to know."""
    advice, move, play = lesson.advice, lesson.move, lesson.play
    if lesson.standard == "perfect" or "bet" in advice.ev:
        return explanation(advice)
    rows = [Row(index_text(play, move, lesson.count if counted else None), "accent")] if play else []
    if not (gap := advice.cost(move)):
        return [*rows, Row(reason_text(advice.reason, _places(advice)))]
    # The coach's reason is for the best move, and would not be true of this one.
    text = {
        "seen-cards": _("With the cards already seen, {best} is better by {gap}."),
        "few-chips": _("With so few chips, {best} is better by {gap}."),
        "own-cards": _("With these very cards, {best} is better by {gap}."),
    }[advice.differs or "seen-cards"]
    said = Row(_("The chart says {move}, which is best as a rule.").format(move=verb_name(move.verb)))
    return [*(rows or [said]), Row(text.format(best=verb_name(advice.best.verb), gap=loss_text(gap)), "dim")]


def index_text(play: Index, move: Move, count: int | None) -> str:
    """
    >>> index_text(Index(chart.Row("hard", 16), 10, "stand", 0, "hit"), chart.PLAYS["stand"], 2)
    'Stand: true count +2, index 0'
    """
    if count is None:
        return play_text(play)
    text = (
        _("{move}: true count {count}, index {index}")
        if count >= play.index
        else _("{move}: true count {count}, below index {index}")
    )
    return text.format(move=verb_name(move.verb), count=count_text(count), index=count_text(play.index))


def play_text(play: Index) -> str:
    if not play.row:
        return _("Insure from true count {index}.").format(index=count_text(play.index))
    return _("{move} from true count {index}; below that, {below}.").format(
        move=verb_name(play.move), index=count_text(play.index), below=verb_name(play.below)
    )


def explanation(advice: Advice) -> list[Row]:
    """Why the best move is best, and why the chart disagrees, if it does."""
    rows = [Row(reason_text(advice.reason, _places(advice)))]
    if advice.differs:
        text = {
            "seen-cards": _("Basic strategy says {move}, but the cards already seen change that."),
            "few-chips": _("Basic strategy says {move}, but that counts on more chips than you have."),
            "own-cards": _("Basic strategy says {move}, but these very cards are an exception."),
        }[advice.differs]
        rows.append(Row(text.format(move=verb_name(advice.basic.verb)), "accent"))
    return rows


def reason_text(reason: Reason, places: int) -> str:
    def spelled(name: str, value: float) -> str:
        match name:
            case "total" | "tens" | "unseen":
                return amount(int(value))
            case "other":
                return value_text(value, places)
            case "value":
                return loss_text(value)
        return chance_text(value)

    values = {name: spelled(name, value) for name, value in reason.values.items()}
    return _reasons()[reason.code].format(**values)


def _reasons() -> dict[Code, str]:
    return {
        "insurance-pays": _("{tens} of the {unseen} unseen cards are tens: over one in three, so it pays."),
        "insurance-loses": _(
            "{tens} of the {unseen} unseen cards are tens. It takes over one in three to pay."
        ),
        "insurance-takes-chips": _(
            "{tens} of the {unseen} unseen cards are tens, but your hand has a better use for these chips."
        ),
        "insurance-last-card": _(
            "The shoe may run out, and then the dealer's second card comes from the discards."
        ),
        "deal-favours-you": _("Each chip that you bet on this deal wins {value} on average, so bet high."),
        "deal-favours-dealer": _("Each chip that you bet on this deal loses {value} on average, so bet low."),
        "natural": _("Nothing beats a blackjack."),
        "stand-forced": _("This hand may take no more cards."),
        "stand-ahead": _("As it stands, {total} wins {win} of the time and loses {lose}."),
        "stand-dealer-may-bust": _("A card would bust you {bust} of the time. Leave the risk to the dealer."),
        "stand-hit-too-risky": _(
            "{total} is no favourite here, but a card would bust it {bust} of the time."
        ),
        "stand-no-better": _("{total} is no favourite here, but another card would not help on average."),
        "hit-cannot-bust": _("No card can bust {total}, so take one."),
        "hit-soft-behind": _("Soft {total} loses here more often than it wins, and one card cannot bust it."),
        "hit-soft-free": _("One card cannot bust soft {total}, and on average it helps."),
        "hit-keeps-options": _("You are the favourite, but a double would stop {total} at one card."),
        "hit-worth-the-risk": _(
            "Standing on {total} wins only {win} of the time, so hit, though {bust} of hits bust."
        ),
        "double-strong-total": _("From {total}, one card wins more often than it loses, so raise the stake."),
        "double-soft": _(
            "One card cannot bust soft {total}, and it leaves you the favourite, so raise the stake."
        ),
        "split-aces": _("Two hands that each start from an ace are worth more than one soft 12."),
        "split-turns-the-odds": _("Together these cards lose on average. Apart, they win."),
        "split-wins-more": _("{total} is no loser here, but two hands win more."),
        "split-loses-less": _("There is no profit either way, but two hands lose less than one {total}."),
        "surrender": _("Played on at its best, {total} is worth {other}: worse than giving up half."),
        "tie": _("With the cards that are left, another move is worth just as much."),
        "for-the-next-hand": _("Another move suits this hand better, but would cost your other bets more."),
    }
