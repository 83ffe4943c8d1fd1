"""Table talk: what a character says when a hand is over. It rests on the public view, so it is no tell."""

from typing import Literal

from rules.zhajinhua.house_rules import CHARACTERS
from rules.zhajinhua.seats import Place
from rules.zhajinhua.view import View
from tui.games.zhajinhua import _
from tui.text.seating import Seating

# `took` a pot that nobody paid to see, `won` one with the better hand, or `lost` heavily.
Occasion = Literal["left", "took", "won", "lost"]
# A hand that moves fewer antes than this is not worth a word.
WORTH_A_WORD = 8


def remark(view: View, seating: Seating) -> str:
    """From the character who has just gone broke, or else the one who won or lost the most."""
    stirred = [
        place
        for place in view.seats
        if place.held
        and seating.players[place.seat - 1].kind in CHARACTERS
        and (place.status == "out" or abs(place.net) >= WORTH_A_WORD * view.rules.ante)
    ]
    if not (view.winners and stirred):
        return ""
    place = max(stirred, key=lambda place: (place.status == "out", abs(place.net)))
    lines = _lines(seating.players[place.seat - 1].kind)[_occasion(view, place)].split(" | ")
    return _("{name}: “{words}”").format(name=seating.name(place.seat), words=lines[view.hand % len(lines)])


def _occasion(view: View, place: Place) -> Occasion:
    if place.status == "out":
        return "left"
    if place.net < 0:
        return "lost"
    return "won" if place.cards else "took"


def _lines(kind: str) -> dict[Occasion, str]:
    """The lines for one occasion take turns."""
    lines: dict[str, dict[Occasion, str]] = {
        "novice": {
            "took": _("Is all that mine? | Where did everybody go? | I didn't even have to show!"),
            "won": _("So those were good cards! | I think I'm getting it. | Wait till I tell my mum."),
            "lost": _("But they looked so pretty. | Which beats which, again? | The next one is mine."),
            "left": _("There goes my pocket money."),
        },
        "cautious": {
            "took": _("A wise choice, all of you. | Little by little. | That will pay for the tea."),
            "won": _("I only pay when I have it. | Worth the wait. | You should have believed me."),
            "lost": _("I knew I should have folded. | And I was so careful. | I need a cup of tea."),
            "left": _("It is past my bedtime anyway."),
        },
        "bold": {
            "took": _(
                "No takers? Shame. | What did I have? Keep guessing. | Cards are nothing. Nerve is all."
            ),
            "won": _("Push it all this way! | Who's next? | Never in doubt!"),
            "lost": _("Small change. Deal! | I'm only warming up. | Hold those chips for me."),
            "left": _("Keep my seat warm. I'll be back."),
        },
        "expert": {
            "took": _("Perhaps I had it. | Some cards are best left unseen. | Thank you, everyone."),
            "won": _("Much as I thought. | The price was right. | I play the people, not the cards."),
            "lost": _("I shall remember that. | Well played. | A lesson, and worth the fee."),
            "left": _("I have nothing more to teach you."),
        },
        "master": {
            "took": _("Water finds its level. | The quiet hand also wins. | Let us not look."),
            "won": _("It was due. | One hand among ten thousand. | So it falls."),
            "lost": _("The play was right; the cards were not. | The night is long. | Good. Again."),
            "left": _("Even the right road can end in a ditch."),
        },
    }
    return lines[kind]
