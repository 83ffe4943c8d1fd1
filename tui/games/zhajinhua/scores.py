"""The scoreboard in words."""

from rules.zhajinhua.standings import Standing, standings
from rules.zhajinhua.view import View
from tui.games.zhajinhua import _, cast, labels
from tui.text.layout import Row, tone_of
from tui.text.notation import amount, cards_text
from tui.text.seating import Seating


def name(line: Standing, seating: Seating) -> str:
    return cast.name_of(line.gone) if line.gone else seating.name(line.seat)


def ranked(view: View) -> list[Standing]:
    return sorted(standings(view), key=lambda line: -line.net)


def outcome(view: View, seating: Seating) -> str:
    """How the whole game ended."""
    left = [place.seat for place in view.seats if place.chips >= view.rules.ante]
    if not view.rules.rebuys and len(left) == 1:
        return _("{name} won the game!").format(name=seating.name(left[0]))
    if not view.rules.rebuys and not {*left} & {*seating.people}:
        return _("You cannot pay the ante.") if len(seating.people) == 1 else _("Only bots have chips left.")
    lines = ranked(view)
    if not (most := lines[0].net):
        return _("Nobody won or lost a chip.")
    names = labels.listed(name(line, seating) for line in lines if line.net == most)
    return _("{name} came out on top, {chips} up.").format(name=names, chips=amount(most))


def sentences(view: View, seating: Seating) -> list[Row]:
    rows = []
    for line in ranked(view):
        text = _("{name}: {net} (bought {bought}, holding {chips})").format(
            name=name(line, seating),
            net=amount(line.net, signed=True),
            bought=amount(line.bought),
            chips=amount(line.chips),
        )
        facts = [
            text,
            *(
                [_("best hand {cards}").format(cards=cards_text(labels.in_order(line.best)))]
                if line.best
                else []
            ),
        ]
        rows.append(
            Row(labels.sentence([*facts, *([_("has left")] if line.gone else [])]), tone_of(line.net))
        )
    return rows
