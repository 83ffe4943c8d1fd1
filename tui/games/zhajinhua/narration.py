"""Zha Jin Hua in sentences. They are in the past tense, which reads the same after "You" as after a name."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from msgspec.structs import replace

from rules.cards import Cards, unpile
from rules.game import Seat
from rules.zhajinhua import events as e
from rules.zhajinhua.legal import Cost
from rules.zhajinhua.seats import Place
from rules.zhajinhua.view import View
from tui.games.zhajinhua import _, cast, labels, scores
from tui.text.layout import Row, result_row, round_title, tone_of, width
from tui.text.notation import amount, cards_text
from tui.text.seating import Seating


def abreast(seating: Seating, seats: Sequence[Seat], cells: int) -> Seating:
    """With names cut no shorter than they must be for a button to each of these seats to fit in a row."""
    for longest in range(20, 1, -1):
        short = seating.brief(longest)
        if sum(width(short.name(seat)) + 5 for seat in seats) <= cells:
            break
    return short


def as_objects(seating: Seating) -> Seating:
    """With names for the middle of a sentence."""
    objects = (
        _("you") if seating.people == seating.here == (seat,) and not player.name else seating.name(seat)
        for seat, player in enumerate(seating.players, 1)
    )
    return seating._replace(names=tuple(objects))


def whom(seating: Seating, seats: Iterable[Seat]) -> str:
    return labels.listed(map(as_objects(seating).name, seats))


def holding(view: View, cards: Cards) -> str:
    return _("{cards} ({hand})").format(
        cards=cards_text(labels.in_order(cards)), hand=labels.hand_name(view.rules, cards)
    )


def narrate(event: e.AnyEvent, view: View, seating: Seating) -> list[Row]:
    match event:
        case e.HandBegan(hand=number):
            return [round_title(_("Hand {number}").format(number=amount(number)))]
        case e.Anted(chips=chips):
            text = _("{name} dealt, for an ante of {chips} each.")
            return [Row(text.format(name=seating.name(view.dealer), chips=amount(chips)))]
        case e.LapBegan(lap=lap) if lap > 1:
            text = _("Lap {lap}, the last.") if lap == view.rules.laps else _("Lap {lap}.")
            return [Row(text.format(lap=lap), "dim")]
        case e.Showdown():
            return [Row(_("The laps are over. Showdown!"), bold=True)]
        case e.HandEnded(net=nets) if view.seat and view.me.held:
            return [result_row(net_text(nets[view.seat - 1]), tone_of(nets[view.seat - 1]))]
        case e.GameEnded():
            over = _("Game over. {outcome}").format(outcome=scores.outcome(view, seating))
            return [result_row(over), *scores.sentences(view, seating)]
        case e.BoughtIn() | e.SatOut() | e.SatIn() | e.Left() | e.Joined() | e.ChairAdded() | e.Renamed():
            return [Row(_between_hands(event, view, seating), "accent")]
        case e.Looked() | e.Folded() | e.Called() | e.Raised() | e.Compared() | e.WentAllIn():
            return [Row(_move(event, view, seating))]
        case e.Shown() | e.PotWon() | e.BonusPaid() | e.WentOut():
            return [
                Row(_settlement(event, view, seating), role="result" if isinstance(event, e.PotWon) else "")
            ]
        case e.Dealt() | e.LapBegan() | e.HandEnded():
            return []
        case _:
            assert_never(event)


def _move(
    event: e.Looked | e.Folded | e.Called | e.Raised | e.Compared | e.WentAllIn, view: View, seating: Seating
) -> str:
    values: dict[str, str] = {}
    match event:
        case e.Looked(cards=cards):
            text = _("{name} looked: {cards}.") if cards else _("{name} looked.")
            values["cards"] = holding(view, unpile(cards)) if cards else ""
        case e.Folded():
            text = _("{name} folded.")
        case e.Called(seat=seat):
            seen = view.seats[seat - 1].looked
            text = _("{name} called {chips}.") if seen else _("{name} called {chips} blind.")
        case e.Raised(seat=seat):
            text = (
                _("{name} raised the stake to {stake}, paying {chips}.")
                if view.seats[seat - 1].looked
                else _("{name} raised the stake to {chips} blind, paying {chips}.")
            )
            values["stake"] = amount(view.stake)
        case e.Compared(seat=seat, against=rival, loser=loser):
            text = (
                _("{name} paid {chips} to compare with {rivals}, and lost.")
                if loser == seat
                else _("{name} paid {chips} to compare with {rivals}, and won.")
            )
            values["rivals"] = whom(seating, (rival,))
        case e.WentAllIn(against=rivals, won=won):
            text = (
                _("{name} went all in for {chips} against {rivals}, and won.")
                if won
                else _("{name} went all in for {chips} against {rivals}, and lost.")
            )
            if not event.chips:
                text = (
                    _("{name} had no chips left, compared with {rivals}, and won.")
                    if won
                    else _("{name} had no chips left, compared with {rivals}, and lost.")
                )
            values["rivals"] = whom(seating, rivals)
        case _:
            assert_never(event)
    return text.format(name=seating.name(event.seat), chips=amount(getattr(event, "chips", 0)), **values)


def _settlement(event: e.Shown | e.PotWon | e.BonusPaid | e.WentOut, view: View, seating: Seating) -> str:
    match event:
        case e.Shown(seat=seat, cards=cards, to=few):
            text = _("{name} held {cards}.") if few else _("{name} showed {cards}.")
            text = _("{name} chose to show {cards}.") if view.phase == "between" else text
            return text.format(name=seating.name(seat), cards=holding(view, unpile(cards)))
        case e.PotWon(seat=seat, chips=chips):
            return _("{name} took {chips} from the pot.").format(name=seating.name(seat), chips=amount(chips))
        case e.BonusPaid(seat=seat, to=to, chips=chips, kind=kind):
            return _("{name} paid {winner} a bonus of {chips} for the {hand}.").format(
                name=seating.name(seat),
                winner=whom(seating, (to,)),
                chips=amount(chips),
                hand=labels.kind_name(kind),
            )
        case e.WentOut(seat=seat):
            return _("{name} could not pay another ante.").format(name=seating.name(seat))


def _between_hands(event: e.SeatEvent, view: View, seating: Seating) -> str:
    name, place = seating.name(event.seat), view.seats[event.seat - 1]
    match event:
        case e.BoughtIn(chips=chips):
            return _("{name} bought in again, for {chips}.").format(name=name, chips=amount(chips))
        case e.SatOut():
            return _("{name} sat out.").format(name=name)
        case e.SatIn():
            return _("{name} came back into the game.").format(name=name)
        case e.Left(player=player, chips=chips):
            return _("{name} left the table with {chips}.").format(
                name=cast.name_of(player), chips=amount(chips)
            )
        case e.ChairAdded(seat=seat):
            return _("Seat {seat} is free for one more.").format(seat=seat)
        case e.Joined(seat=seat, player=player):
            name = cast.name_of(replace(player, number=player.number or seat))
            text = _("{name} sat down in seat {seat} with {chips}.")
            return text.format(name=name, seat=seat, chips=amount(place.chips))
        case e.Renamed(seat=seat, name=new):
            return _("Seat {seat} is {name}.").format(seat=seat, name=new or name)
        case _:
            assert_never(event)


def net_text(net: int) -> str:
    if not net:
        return _("You broke even.")
    text = _("You are up {chips} on this hand.") if net > 0 else _("You are down {chips} on this hand.")
    return text.format(chips=amount(abs(net)))


def result(view: View, seating: Seating) -> tuple[str, str]:
    """Who won the hand that is over, and how."""
    chips, first = amount(sum(place.won for place in view.seats)), view.seats[view.winners[0] - 1]
    if len(view.winners) > 1:
        who = _("{count} hands split {chips}").format(count=len(view.winners), chips=chips)
    else:
        who = _("{name} won {chips}").format(name=seating.name(first.seat), chips=chips)
    if view.ending == "folds" or first.cards is None:
        return who, _("Nobody else stayed in")
    return who, labels.capital(labels.hand_name(view.rules, first.cards))


def stake_and_lap(view: View) -> str:
    text = _("Stake {stake} · Lap {lap}/{laps}")
    return text.format(stake=amount(view.stake), lap=max(view.lap, 1), laps=view.rules.laps)


def describe(view: View, seating: Seating) -> list[Row]:
    rows = [Row(_describe_place(view, seating, place)) for place in view.seats if place.status != "empty"]
    if view.phase == "over":
        return [*rows, Row(_("Game over. {outcome}").format(outcome=scores.outcome(view, seating)))]
    if view.turn is None:
        return [*rows, Row(_("The next hand's ante is {chips}.").format(chips=amount(view.rules.ante)))]
    text = _("Pot {pot}, stake {stake}, lap {lap} of {laps}. To move: {name}.").format(
        pot=amount(view.pot),
        stake=amount(view.stake),
        lap=view.lap,
        laps=view.rules.laps,
        name=whom(seating, (view.turn,)),
    )
    rows.append(Row(text))
    costs = [_price(cost, view.rules.ante) for cost in view.costs if cost.chips]
    return [*rows, Row(labels.sentence(costs))] if costs else rows


def _price(cost: Cost, ante: int) -> str:
    """The move is named in the language in use, which plain mode understands as well."""
    verb, *rest = cost.move.split()
    move, chips = " ".join((labels.verb_name(verb).lower(), *rest)), amount(cost.chips)
    if verb == "raise" and ante > 1:
        text = _("“{move}”, to a stake of {stake}, costs {chips}")
        return text.format(move=move, stake=amount(int(rest[0]) * ante), chips=chips)
    return _("“{move}” costs {chips}").format(move=move, chips=chips)


def _describe_place(view: View, seating: Seating, place: Place) -> str:
    who = _("Seat {seat}, {name}: {chips} in chips")
    facts = [who.format(seat=place.seat, name=seating.name(place.seat), chips=amount(place.chips))]
    if view.turn and place.seat == view.dealer:
        facts.append(_("dealer"))
    if view.turn or place.status in ("out", "resting"):
        facts.append(labels.status_name(place.status).lower())
    if view.turn and place.live and place.last:
        move = labels.act_text(place, view.rules.ante, as_objects(seating))
        facts.append(_("last move: {move}").format(move=labels.small(move)))
    if place.cards:
        facts.append(holding(view, place.cards))
    return labels.sentence(facts)
