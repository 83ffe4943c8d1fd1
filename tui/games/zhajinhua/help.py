"""The rules of one table, for someone who has never played."""

from rules.cards import unpile
from rules.house_rules import Value
from rules.zhajinhua import hands
from rules.zhajinhua.house_rules import BONUS_ANTES, CHARACTERS, Rules
from tui.games.zhajinhua import _, cast, labels, ngettext
from tui.text.layout import Row, heading
from tui.text.notation import amount, cards_text


def in_brief(rules: Rules) -> str:
    parts = [_("ante {chips}").format(chips=amount(rules.ante))]
    if rules.blind_laps:
        blind = ngettext("{count} blind lap", "{count} blind laps", rules.blind_laps)
        parts.append(blind.format(count=rules.blind_laps))
    if rules.bonus:
        parts.append(_("bonus"))
    return " · ".join(parts)


def rule_words(key: str) -> tuple[str, str]:
    return {
        "a23": ("A-2-3", _("Where A-2-3 stands among the straights, if it is one at all.")),
        "two_three_five": (
            _("2-3-5 beats"),
            _("A 2-3-5 of mixed suits is the worst hand there is, but at many tables it brings down trips."),
        ),
        "flush_beats_straight": (
            _("Flush beats straight"),
            _("Most tables say so, though with three cards a straight is the rarer."),
        ),
        "blind_laps": (_("Blind laps"), _("Nobody may look until this many laps have been played.")),
        "laps": (_("Laps"), _("After this many laps, all who are still in show their cards.")),
        "bonus": (
            _("Bonus"),
            _("Everyone dealt in pays a winner 10 antes for trips, and 5 for a straight flush."),
        ),
        "ante": (_("Ante"), _("What each player puts in before the deal. Stakes are counted in antes.")),
        "chips": (_("Chips"), _("What each player sits down with, and gets for a rebuy.")),
        "stakes": (_("Stakes"), _("The ladder that raises climb, in antes. Enter lets you type your own.")),
        "compare_from": (
            _("Compare from lap"),
            _("Before this lap, there is a compare only when two are left."),
        ),
        "compare_blind": (
            _("Challenge the blind"),
            _("Whether a player who has looked may compare with one who has not."),
        ),
        "rebuys": (
            _("Rebuys"),
            _("Whoever is broke may buy in again, and a broke bot gives way to a new one."),
        ),
        "hands": (_("Hands"), _("The game ends with the scoreboard after this many hands.")),
    }[key]


def value_words(key: str, value: Value) -> str | None:
    if key == "hands" and not value:
        return _("no limit")
    words: dict[Value, str] = {
        "low": _("lowest"),
        "second": _("second best"),
        "none": _("no straight"),
        "trips": _("any trips"),
        "aces": _("A-A-A only"),
        "off": _("nothing"),
    }
    return words.get(value)


def rules_help(rules: Rules) -> list[Row]:
    aim = _("Three cards each. Win the pot by holding the best hand, or by being the last one in.")
    course = _(
        "Everyone puts an ante in the pot. Then you take turns, and once round the table is a lap. "
        "The stake is the price of staying in for a turn: it starts low, and raises lift it."
    )
    return [
        heading(_("The aim")),
        Row(aim),
        Row(course),
        Row(),
        heading(_("Hands, best first")),
        *(_example(kind) for kind in reversed(hands.order(rules))),
        Row(_("Aces are high, and K-A-2 is no straight. Every card breaks ties; suits never do."), "dim"),
        Row(),
        heading(_("House rules")),
        *(Row(text, lead="•") for text in _house_rules(rules)),
        Row(),
        heading(_("On your turn")),
        Row(_("You start blind, not knowing your own cards. Blind, you pay the stake; seen, twice that.")),
        *(Row(text, lead=labels.verb_name(verb)) for verb, text in _moves(rules).items()),
        Row(),
        heading(_("When a hand ends")),
        Row(
            _(
                "You see your own cards and any that you compared with. Everyone sees a compare or an "
                "all-in that ended the hand, and you may show your own cards. The winner deals next. Before "
                "that, people and bots may join, sit out or leave."
            )
        ),
        Row(),
        heading(_("Opponents")),
        *(Row(about, lead=title) for title, about in map(cast.player_words, CHARACTERS)),
    ]


def _example(kind: hands.Kind) -> Row:
    cards, about = {
        "trips": ("Qs Qh Qd", _("three of one rank")),
        "straight-flush": ("9h 8h 7h", _("a run in one suit")),
        "flush": ("Kc 9c 4c", _("all of one suit")),
        "straight": ("6s 5d 4c", _("a run in mixed suits")),
        "pair": ("Jd Js 3h", _("two of one rank; the pair counts first")),
        "high-card": ("As 9d 6c", _("none of these")),
    }[kind]
    return Row(f"{cards_text(unpile(cards))}   {about}", lead=labels.capital(labels.kind_name(kind)))


def _house_rules(rules: Rules) -> list[str]:
    texts = [
        {
            "low": _("A-2-3 is the lowest straight."),
            "second": _("A-2-3 is the second best straight, just under A-K-Q."),
            "none": _("A-2-3 is no straight."),
        }[rules.a23],
        {
            "trips": _("A 2-3-5 of mixed suits beats any trips, and is otherwise the worst hand."),
            "aces": _("A 2-3-5 of mixed suits beats A-A-A, and is otherwise the worst hand."),
            "off": _("A 2-3-5 has no special power."),
        }[rules.two_three_five],
        _("The ante is {ante}, and everyone starts with {chips}."),
        _("Nobody may look before lap {lap}.") if rules.blind_laps else _("You may look on any turn."),
        _("After lap {laps} comes a free, open showdown. Equal hands split the pot."),
        _("Bonus: everyone dealt in pays a winner {trips} for trips, and {run} for a straight flush.")
        if rules.bonus
        else _("No hand earns a bonus."),
        _("A player who has looked may challenge anyone.")
        if rules.compare_blind
        else _("A player who has looked may not challenge one who is blind."),
        _("Whoever cannot ante may buy in again.")
        if rules.rebuys
        else _("Whoever cannot ante is out. The game ends when one player is left, or no person is."),
        *([_("The game ends after hand {hands}.")] if rules.hands else []),
    ]
    values = {
        "ante": rules.ante,
        "chips": rules.chips,
        "lap": rules.blind_laps + 1,
        "laps": rules.laps,
        "hands": rules.hands,
        "trips": BONUS_ANTES["trips"] * rules.ante,
        "run": BONUS_ANTES["straight-flush"] * rules.ante,
    }
    return [text.format_map({name: amount(value) for name, value in values.items()}) for text in texts]


def _moves(rules: Rules) -> dict[str, str]:
    return {
        "look": _("See your cards. It is free and it is still your turn, but everyone knows that you did."),
        "call": _("Pay the whole stake to stay in, every turn. There is no check."),
        "raise": _("Lift the stake, and pay it. The stakes here: {stakes}.").format(
            stakes=labels.listed(amount(rung * rules.ante) for rung in rules.rungs)
        ),
        "compare": _(
            "Pay twice your call to match hands with one player, from lap {lap} or when two are left. The "
            "weaker hand is out; on a tie, yours is. The table learns only who lost."
        ).format(lap=rules.compare_from),
        "fold": _("Give up the hand, and show nothing."),
        "all-in": _(
            "If you cannot pay the call, put in what you have and compare with everyone. Beat them all "
            "to take the whole pot."
        ),
    }
