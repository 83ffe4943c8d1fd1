"""A walk past every screen of the app, and what a proofreader would mark on each."""

import contextlib
import re
from unittest import mock

from tui.widgets.painted import Painted

from tests.tui.driving import at, card_room
from tui.paint.canvas import Canvas
from tui.text.language import _
from tui.text.layout import width

SIX = "human{0},bold,novice,novice,cautious,bold"
HANDS = "Ks 9c Ah 7s Qc 6c Kh 9d 8h 5d Jd 6h Td 4s 3h 2c Ts Js"
EIGHTS = "8s 6c 8d Kh 8c 8h 2d 3c 4h Td As 2c 2s 3h Ac 3d 2h"
HISTORY = "? escape y right down l right right n escape escape ? escape escape t escape escape"
SAVES = "@Saves enter r escape d escape / z escape"

# The table, where `{0}` is a person's name, and the keys. `@Label` goes to a line of a menu.
ROUTES = {
    "lobby": (None, "? escape @Saves enter escape @Statistics enter right right right escape"),
    "settings": (None, "@Settings enter down down down down"),
    "blackjack form": (None, "@Blackjack enter ? escape down down right down enter x enter escape end enter"),
    "zhajinhua form": (None, "@Zha_Jin_Hua enter" + " down" * 17),
    "duel form": (None, "@Duel enter down enter escape down right right down down"),
    "tarot form": (None, "@Tarot enter down right down right right right down down"),
    "drills": (None, "@Blackjack_drills enter h r s ? escape o"),
    "blackjack": (
        f'blackjack --players human{{0}} --deck "{EIGHTS}" --seed 1',
        f"g k enter c escape p p p h h s s g k h h h h s {HISTORY} {SAVES}",
    ),
    "insurance": ('blackjack --deck "Ts Ac 6d Kh"', "g 9 9 9 9 enter 1 0 0 enter i space"),
    "banker": ("blackjack --table banker --seed 1", "g space v enter h s ? escape c escape"),
    "broke": ('blackjack --table simple --deck "Ts Tc 6d Kh"', "1 0 0 enter d s a"),
    "zhajinhua": (
        f'zhajinhua --players {SIX} --deck "{HANDS}" --rule laps=3 --seed 1',
        f"g space a c l v right enter f {HISTORY} {SAVES}",
    ),
    "shared zhajinhua": (
        "zhajinhua --players human{0},human{0},bold --seed 1",
        f"space enter l r enter g l v enter enter f 1 {HISTORY}",
    ),
    "duel": (
        "duel --players human{0},tricky --seed a",
        f"g 3 r 5 6 1 2 v right escape {HISTORY} {SAVES}",
    ),
    "shared duel": (
        "duel --players human{0},human{0} --rule ties=guest",
        "g 6 1 5 1 4 2 3 2 3 r 2 r v escape m y escape t",
    ),
    "tarot": (
        "tarot --seed 1",
        "g g q 1 escape s w h c k v d d d r r r g g n escape ? escape y right down escape t escape escape"
        " @Tarot_journal enter ? escape c escape b right down escape x escape d escape / z escape l enter",
    ),
    "celtic cross": ("tarot --seed moon --rule spread=celtic", "a right right right g"),
    "real deck": ("tarot --rule spread=hexagram", "l z enter escape"),
}

# Names of keys, counting systems, files and notations, which Chinese players write in these letters too.
_KEPT = re.compile(
    r"enter|esc|tab|ctrl|shift|pgup|pgdn|home|end|Hi|Lo|ASCII|Markdown|English|Paizhuo|[DR][hsp]|[IVX]+|[AKQJ][shdc]|vR",
    re.IGNORECASE,
)
_PATH = re.compile(r"\S*[/\\]\S*")
_CHINESE = re.compile("[\u3000-\u9fff\uff00-\uffef]")


@contextlib.contextmanager
def watching_edges():
    """Yields a list, which gains all the words that are painted past an edge of their canvas."""
    lost, put = [], Canvas.put

    def watched(canvas, x, y, text, *rest, **more):
        inside = x >= 0 and x + width(text.rstrip()) <= canvas.width and 0 <= y < canvas.height
        if not inside and canvas.width > 1 and any(map(str.isalnum, text)):
            lost.append(f"past the edge: {text}")
        return put(canvas, x, y, text, *rest, **more)

    with mock.patch.object(Canvas, "put", watched):
        yield lost


def marks(you):
    """What is wrong with the screen as it stands."""
    settings = you.app.settings
    # In ASCII an ellipsis looks like a full stop, so these are read before the filters.
    canvases = [widget.canvas for widget in you.screen.query(Painted) if widget.display]
    for line in (canvas.strip(y).text for canvas in canvases for y in range(canvas.height)):
        if re.search(r"\w…(?!…)", _PATH.sub("", line)):
            yield f"cut short: {line.strip()}"
    for line in you.lines:
        if settings.ascii and not _CHINESE.sub("", line).isascii():
            yield f"not ASCII: {line.strip()}"
        if settings.language != "en":
            words = re.findall("[A-Za-z]{2,}", _PATH.sub("", line))
            if english := [word for word in words if not _KEPT.fullmatch(word)]:
                yield f"English: {' '.join(english)}"


async def walk(route, language, size, name="", **chosen):
    """Yields the keys so far, the person, and the marks, after each key."""
    play, keys = ROUTES[route]
    app = card_room(
        play and play.format(name and f":{name}") + (name and f" --name {name}"), language, **chosen
    )
    with watching_edges() as lost:
        async with at(app, size) as you:
            lost.clear()
            steps = keys.split()
            for count, key in enumerate(steps, 1):
                if key.startswith("@"):
                    await _go_to(you, _(key[1:].replace("_", " ")))
                else:
                    await you.press(key)
                yield steps[:count], you, [*marks(you), *lost]
                lost.clear()


async def _go_to(you, label):
    menu = you.screen.menu
    for _item in menu.items():
        if menu.current.label == label:
            return
        await you.press("down")
    raise AssertionError(f"no {label} in\n{you.sees}")
