"""The coach's figures in words: its advice at the table, and its word on a move in a replay."""

from rules.moves import Legal, Move
from rules.zhajinhua import coach, stats
from rules.zhajinhua.moves import Call, Compare, Raise
from rules.zhajinhua.reasons import Reason, fault_in
from rules.zhajinhua.view import View
from tui.games.zhajinhua import _, labels, pgettext
from tui.text.layout import Row
from tui.text.notation import amount, chance_text
from tui.text.seating import Seating

# A move that the master makes less often than this is left out of the line that gives its mix.
RARE = 0.05


def estimate(chance: float) -> str:
    """An estimate is never a certainty."""
    return chance_text(min(max(chance, 0.001), 0.999))


def reason_text(reason: Reason) -> str:
    """Each fits on one line."""
    texts = {
        "long-odds": _("Your chance is too small for the price."),
        "dear-showdown": _("A call ends nothing; a showdown costs {chips} and needs {chance}."),
        "no-margin": _("A showdown costs {chips} and needs {chance}: too close to pay."),
        "wary": _("From a good player, such bets mean better cards than yours."),
        "outplayed": _("Once they look, worse hands fold and better ones bet on."),
        "ahead": _("You are likely ahead, so let them pay."),
        "pot-odds": _("The pot is big enough for your chance."),
        "bluff": _("The raise is a bluff: a better hand may fold."),
        "stand-firm": _("If you always fold these, anyone can bluff you."),
        "settle": _("Good enough to compare, but not to pay lap after lap."),
        "thin-out": _("Put one rival out, or learn cheaply that you are beaten."),
        "last-chips": _("The pot is worth your last chips."),
        "free-look": _("Know your cards before you pay any more."),
        "half-price": _("While blind, you play at half price."),
        "blind-pressure": _("Whoever looks must pay double what you do."),
        "blind-compare": _("While blind, a compare is half price."),
        "gave-up": _("You gave up a {chance} chance at {chips}, and at the bets to come."),
        "unseen": _("A look was free, and would have told you whether to pay."),
        "looked-early": _("After a look, every call costs you double."),
        "overpaid": _("Paying {chips} needs a chance of {chance}, and yours was less."),
        "cut-short": _("A compare puts out a rival who might have paid you more."),
        "too-cheap": _("It lets the others stay in too cheaply."),
        "scared-off": _("So high a stake drives off the hands that you beat."),
        "drifted": _("It ends nothing, and better hands will make you pay again."),
    }
    return texts[reason.why].format(chips=amount(reason.chips), chance=f"{reason.chance:.0%}")


def _move_text(view: View, move: Move, seating: Seating | None) -> str:
    blind = view.cards is None
    if isinstance(move, Raise):
        text = pgettext("blind", "Raise to {stake}") if blind else _("Raise to {stake}")
        return text.format(stake=amount(move.rung * view.rules.ante))
    if isinstance(move, Compare) and len(view.rivals) > 1:
        if seating:
            return labels.move_text(move, seating)
        return _("Compare with seat {seat}").format(seat=move.seat)
    return pgettext("blind", "Call") if blind and isinstance(move, Call) else labels.verb_name(move.verb)


def mix_text(view: View, advice: coach.Advice, seating: Seating | None) -> str:
    """Its two likeliest moves, with words for how often: one more percentage would pass for a chance."""
    moves = [(_move_text(view, move, seating), share) for move, share in advice.mix if share >= RARE]
    if len(moves) == 1:
        return _("{facts}.").format(facts=moves[0][0])
    (first, most), (second, less) = moves[:2]
    if most < 1.5 * less:
        text = _("{First} or {second}, about equally often.")
    else:
        text = (
            _("Mostly {first}; sometimes {second}.") if less >= 0.15 else _("{First}; now and then {second}.")
        )
    return text.format(First=first, first=labels.small(first), second=labels.small(second))


def _answer(view: View, advice: coach.Advice, seating: Seating | None) -> list[Row]:
    chance = _("{chance} to be best. Paying {price} to win {pot} needs {share}.").format(
        chance=estimate(advice.chance),
        price=amount(advice.price),
        pot=amount(view.pot),
        share=f"{advice.pot_odds:.0%}",
    )
    lines = [Row(chance, lead=_("Chance"))]
    if advice.reason:
        lines.append(Row(f"▶ {mix_text(view, advice, seating)}", "good", _("Master"), bold=True))
        lines.append(Row(reason_text(advice.reason), lead=_("Why")))
    return lines


def rows(view: View, legal: Legal, seating: Seating) -> list[Row]:
    """The first four are the whole answer, since a small terminal has room for no more."""
    advice = coach.advise(view, legal)
    if advice is None:
        return []
    rank = _("Unknown: you are blind, and so is the coach.")
    if advice.hand and view.cards:
        name = labels.capital(labels.hand_name(view.rules, view.cards))
        rank = _("{hand}, which beats {share} of hands.").format(hand=name, share=f"{advice.hand.beats:.2%}")
    lines = [Row(rank, lead=_("Hand")), *_answer(view, advice, seating)]
    if len(mix := [(move, share) for move, share in advice.mix if share >= 0.005]) > 1:
        lines += [Row(), Row(_("The master's moves, in 100 such hands"), "dim")]
        lines += [Row(_move_text(view, move, seating), right=f"{100 * share:.0f}") for move, share in mix]
    if len(advice.against) > 1:
        lines += [Row(), Row(_("Your chance against each"), "dim")]
        lines += [Row(seating.name(seat), right=estimate(chance)) for seat, chance in advice.against]
    return lines


def review(view: View, legal: Legal, move: Move, _standard: str = "") -> list[Row]:
    """The advice that was to be had, and why the move cost what it did."""
    advice, grade = coach.advise(view, legal), stats.grade(view, legal, move)
    if advice is None or advice.best is None or grade is None:
        return []
    lines = _answer(view, advice, None)
    if grade.cost:
        fault = fault_in(view, legal, move, advice.best, advice.chance)
        return [*lines, Row(reason_text(fault), "bad", _("Verdict"))]
    if move != advice.best:
        mixed = move in dict(advice.mix)
        text = _("The master plays it too, at times.") if mixed else _("It costs little or nothing here.")
        lines.append(Row(text, lead=_("Verdict")))
    return lines
