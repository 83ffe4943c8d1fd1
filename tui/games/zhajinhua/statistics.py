"""Zha Jin Hua's statistics: winnings blind and seen, and against each opponent. Also its words for replay."""

from collections import Counter
from typing import Any

from rules.cards import pile
from rules.game import Player
from rules.zhajinhua.standings import standings
from rules.zhajinhua.view import View
from tui.games.zhajinhua import _, advice, cast, ngettext, pgettext, scores
from tui.games.zhajinhua.felt import ZhaJinHuaFelt
from tui.text.figures import (
    Figures,
    Series,
    Statistics,
    Terms,
    Tutor,
    accuracy,
    line,
    opponents,
    share,
    signed,
)
from tui.text.layout import Row, heading, pad
from tui.text.notation import amount, cards_text
from tui.text.seating import Seating


def figures(counts: Counter[str], grades: Counter[str] | None) -> Figures:
    def record(prefix: str) -> dict[str, int]:
        return {key: round(counts[prefix + key]) for key in ("hands", "won", "net")}

    def in_hands(name: str, hands: float) -> str:
        text = ngettext("{name}, {count} hand", "{name}, {count} hands", round(hands))
        return text.format(name=name, count=amount(round(hands)))

    data: dict[str, Any] = {**record(""), "blind": record("blind_"), "seen": record("seen_"), "opponents": []}
    rows = [
        heading(_("Results")),
        line(_("Hands played"), amount(data["hands"])),
        line(_("Pots won"), share(counts["won"], counts["hands"])),
        signed(_("Won or lost"), counts["net"]),
        signed(in_hands(_("Stayed blind"), counts["blind_hands"]), counts["blind_net"]),
        signed(in_hands(_("Looked"), counts["seen_hands"]), counts["seen_net"]),
        Row(),
        heading(_("Against each opponent")),
    ]

    def against(key: str) -> dict[str, Any]:
        return {"hands": round(counts[f"hands_{key}"]), "net": round(counts[f"net_{key}"], 2)}

    data["opponents"] = [
        who | against(f"against:{key}") for key, who, _name in opponents(counts, cast.player_words)
    ]
    data["rivals"] = []
    for key in (key.removeprefix("hands_") for key in counts if key.startswith("hands_with:")):
        _with, number, kind, name = key.split(":", 3)
        name = cast.name_of(Player(kind, name, int(number)))
        data["rivals"].append({"player": kind, "name": name} | against(key))
    data["rivals"].sort(key=lambda rival: -rival["hands"])
    rows += [signed(in_hands(rival["name"], rival["hands"]), rival["net"]) for rival in data["rivals"]]
    data["accuracy"], graded = accuracy(grades, _("In the coach's eyes"))
    return Figures(data, [*rows, *graded], _("Chips, hand by hand"), _("Winnings, hand by hand"))


def table(view: View, seating: Seating) -> Figures:
    lines = [
        {"seat": line.seat, "name": scores.name(line, seating), "bought": line.bought, "chips": line.chips}
        | {"net": line.net, "best": pile(line.best), "left": bool(line.gone)}
        for line in standings(view)
    ]
    return Figures({"standings": lines}, [heading(_("Standings")), *scores.sentences(view, seating), Row()])


def terms() -> Terms:
    trying = _(
        "Opens a practice table just before your next move in a finished hand. The cards that you saw stay "
        "where they were, and the rest are shuffled anew. The original game is not touched."
    )
    series = Series(
        pgettext("key", "Hand"), _("Every hand"), _("Hands, mistakes and pots"), _("Biggest pots"), _gist
    )
    return Terms(_("The end of the hand."), trying, _("{name}, hand {number} again"), series)


def _gist(view: View) -> str:
    return pad(cards_text(view.cards) if view.cards else pgettext("gist", "Blind"), 10) if view.seat else ""


STATISTICS = Statistics(
    figures, terms, table, Tutor(lambda _settings: "", ZhaJinHuaFelt, advice.review, lambda _grades: None)
)
