"""The duel in sentences."""

from typing import assert_never

from rules.duel import events as e
from rules.duel.cards import REVERSE, Cards
from rules.duel.rounds import Round, Winner
from rules.duel.view import View
from tui.games.duel import _
from tui.games.duel.sides import Duellist, chooser, duellists, role_name
from tui.text.layout import Row, Tone, result_row, round_title
from tui.text.notation import amount
from tui.text.seating import Seating


def card_name(card: str) -> str:
    return _("Reverse") if card == REVERSE else card


def playing(card: str) -> str:
    """A whole phrase for the Reverse, since Chinese sets off a figure with spaces and a word with none."""
    return _("Play Reverse") if card == REVERSE else _("Play {card}").format(card=card)


def none_left(card: str) -> str:
    return (
        _("You have no Reverse left.") if card == REVERSE else _("You have no {card} left.").format(card=card)
    )


def cards_text(cards: Cards) -> str:
    return " ".join(map(card_name, cards))


def direction(low_wins: bool) -> str:
    return _("Low wins.") if low_wins else _("High wins.")


def sentences(*parts: str) -> str:
    """Chinese puts no space after a full stop."""
    return "".join(part if part[-1] in "。！" else f"{part} " for part in parts if part).rstrip()


def round_result(view: View, seating: Seating, number: int | None = None) -> Row:
    """How a settled round went: the latest, unless one is named."""
    number = number or sum(played.winner is not None for played in view.rounds)
    played = view.rounds[number - 1]
    near, far = duellists(view, seating)
    winner, loser = (near, far) if played.winner == near.role else (far, near)
    if played.winner == "nobody":
        text = _("Round {round} is tied at {won}, and goes to no one.")
    elif winner.sum(played) == loser.sum(played):
        text = (
            _("You take round {round} on a tie at {won}.")
            if winner.you
            else _("{name} takes round {round} on a tie at {won}.")
        )
    elif played.low_wins:
        text = (
            _("You take round {round} low, {won}–{lost}.")
            if winner.you
            else _("{name} takes round {round} low, {won}–{lost}.")
        )
    else:
        text = (
            _("You take round {round}, {won}–{lost}.")
            if winner.you
            else _("{name} takes round {round}, {won}–{lost}.")
        )
    text = text.format(name=winner.name, round=number, won=winner.sum(played), lost=loser.sum(played))
    return Row(text, _tone(played.winner, near))


def match_result(view: View, seating: Seating) -> Row:
    near, far = duellists(view, seating)
    winner, loser = (near, far) if view.winner == near.role else (far, near)
    if view.winner == "nobody":
        text = _("The match is drawn.")
    elif winner.you:
        text = _("You win the match, {won}–{lost}!")
    else:
        text = _("{name} wins the match, {won}–{lost}.")
    return result_row(
        text.format(name=winner.name, won=winner.wins, lost=loser.wins), _tone(view.winner, near)
    )


def _tone(winner: Winner | None, near: Duellist) -> Tone:
    if winner == "nobody" or not near.you:
        return "ink"
    return "good" if winner == near.role else "bad"


def score(view: View, seating: Seating) -> str:
    """Matches won, the near side's first."""
    near, far = duellists(view, seating)
    text = _("Matches {near}–{far}, {draws} drawn") if view.draws else _("Matches {near}–{far}")
    return text.format(near=amount(near.side.score), far=amount(far.side.score), draws=amount(view.draws))


def card_down(who: Duellist) -> str:
    """Never which card, not even to its owner: a screen is read over shoulders."""
    return _("Your card is down.") if who.you else _("{name}'s card is down.").format(name=who.name)


def narrate(event: e.AnyEvent, view: View, seating: Seating) -> list[Row]:
    near, far = duellists(view, seating)
    match event:
        case e.MatchBegan():
            host = near if near.role == "host" else far
            text = _("Rematch. You are the host.") if host.you else _("Rematch. {name} is the host.")
            return [_title(view), Row(text.format(name=host.name))]
        case e.CardPlayed(seat=seat):
            who, other = (near, far) if seat == near.side.seat else (far, near)
            return [_title(view)] if _begins_round(view, who, other) else []
        case e.CardsShown(host=host_card, guest=guest_card):
            shown = (card_name(each.cards(view.current)[-1]) for each in (near, far))
            return [Row(_pair(near, far, *shown)), *_reversal((host_card, guest_card), view.current)]
        case e.RoundSettled():
            return [round_result(view, seating)]
        case e.MatchEnded():
            return [match_result(view, seating)]
        case e.RoundBegan():
            return []
        case _:
            assert_never(event)


def _begins_round(view: View, who: Duellist, other: Duellist) -> bool:
    """A later round waits for a person's card, as the felt does. A rematch has its own event."""
    if view.current.host:
        return False
    if view.round == 1:
        return view.match == 1 and not other.side.down
    return who.human and not (other.human and other.side.down)


def _title(view: View) -> Row:
    return round_title(_("Match {match}, round {round}").format(match=amount(view.match), round=view.round))


def _pair(near: Duellist, far: Duellist, mine: str, theirs: str) -> str:
    """With no full stop, two friends' cards just fit a line of the narrowest log."""
    return _("{near}: {mine}, {far}: {theirs}").format(near=near.name, mine=mine, far=far.name, theirs=theirs)


def _reversal(shown: Cards, played: Round) -> list[Row]:
    if REVERSE not in shown:
        return []
    if shown.count(REVERSE) == 2:
        return [Row(sentences(_("Two Reverses cancel out."), direction(played.low_wins)))]
    return [Row(_("Upside down: low wins!") if played.low_wins else _("Turned back: high wins!"), bold=True)]


def describe(view: View, seating: Seating) -> list[Row]:
    near, far = duellists(view, seating)
    if view.winner:
        matches = _("Matches won. {both}. Drawn: {draws}.").format(
            both=_pair(near, far, amount(near.side.score), amount(far.side.score)), draws=amount(view.draws)
        )
        return [Row(_("The match is over.")), Row(matches)]
    place = _("Round {round}, turn {turn}.").format(round=view.round, turn=view.turn)
    rows = [Row(sentences(place, direction(view.current.low_wins)))]
    for each in (far, near):
        text = (
            _("{name} ({role}). Rounds won: {wins}. This round: {played}, sum {sum}. In hand: {hand}.")
            if view.current.host
            else _("{name} ({role}). Rounds won: {wins}. In hand: {hand}.")
        )
        about = text.format(
            name=each.name,
            role=role_name(each.role),
            wins=each.wins,
            played=cards_text(each.cards(view.current)),
            sum=each.sum(view.current),
            hand=cards_text(each.side.hand),
        )
        rows.append(Row(sentences(about, card_down(each) if each.side.down else "")))
    if (who := chooser(view, seating)) and not who.you:
        rows.append(Row(_("{name} to play.").format(name=who.name)))
    return rows
