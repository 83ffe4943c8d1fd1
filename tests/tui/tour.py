"""A walk past every screen of the app, and what a proofreader would mark on each."""

import contextlib
import re
import shutil
from unittest import mock

from textual.widgets import DataTable, Input, Label, OptionList, Tab

from rules.chance import Dice
from rules.tarot.deck import CARDS
from saves import paths
from tests.store import STORE
from tests.tui.driving import at, card_room
from tests.tui.games.tarot.own_decks import folder, picture
from tests.tui.played import play_on
from tui.games.tarot.lore import card_lore
from tui.paint.canvas import Canvas
from tui.screens.help import Help
from tui.screens.page import Page
from tui.text.ascii import TO_ASCII
from tui.text.layout import width
from tui.widgets import prose

SIX = "human{0},bold,novice,novice,cautious,bold"
HANDS = "Ks 9c Ah 7s Qc 6c Kh 9d 8h 5d Jd 6h Td 4s 3h 2c Ts Js"
EIGHTS = "8s 6c 8d Kh 8c 8h 2d 3c 4h Td As 2c 2s 3h Ac 3d 2h"
HISTORY = "y right down l right right n escape escape escape t escape escape"
SAVES = "@saves enter r escape d y u / z enter"

# The table, where `{0}` is a person's name, and the keys. `@name` goes to a line of a menu, and
# `!name` is one of the MISHAPS.
ROUTES = {
    "lobby": (None, "@saves enter escape @statistics enter right right right escape"),
    "settings": (None, "@settings enter down down down down"),
    "blackjack form": (
        None,
        "@blackjack enter @table right @rule-decks enter x enter escape"
        " @players right right down down right end enter",
    ),
    "zhajinhua form": (None, "@zhajinhua enter" + " down" * 22 + " @rule-stakes enter x enter escape"),
    "duel form": (None, "@duel enter down enter escape down right right down down"),
    "tarot form": (None, "@tarot enter down right down right right right down down"),
    "drills": (
        None,
        "@blackjack-corner enter h r s o tab tab tab tab h tab s h c i escape tab 9 9 enter tab n n space"
        " t down escape e down down left s",
    ),
    "blackjack misses": (
        'blackjack --deck "Ts Ad 2h 9c"',
        "g g enter i s t c enter i escape escape escape y home down",
    ),
    "blackjack": (
        f'blackjack --players human{{0}} --deck "{EIGHTS}" --seed 1',
        f"g k enter c escape p p p h h s s g k h h h h s {HISTORY} {SAVES}",
    ),
    "bet ramp": (
        "blackjack --seed 1",
        "m left @bet-8 0 enter escape @unit right down down right down end enter u escape k u",
    ),
    "insurance": ('blackjack --deck "Ts Ac 6d Kh"', "g 9 9 9 9 enter 1 0 0 enter i space"),
    "banker": ("blackjack --table banker --seed 1", "g space v enter h s c escape"),
    "broke": ('blackjack --table simple --deck "Ts Tc 6d Kh"', "1 0 0 enter d s a"),
    "zhajinhua": (
        f'zhajinhua --players {SIX} --deck "{HANDS}" --rule laps=3 --seed 1',
        f"g space a c l v right enter f {HISTORY} {SAVES}",
    ),
    "full blackjack table": (
        "blackjack --players human{0},basic,human{0},counter,perfect --seed 1"
        ' --deck "8s 9s 2h 5c Td 7c Ac 8d 9h 3h 6c Ts 7d 6h"',
        f"k x 2 5 enter o i n p s s s s s m escape {HISTORY}",
    ),
    "an evening": (
        'zhajinhua --players human{0},bold --deck "2s As 4d Ad 7h 9c" --rule chips=1 --seed 1',
        f"space a o o b a 5 s 2 o 3 l j escape b r b e y b {HISTORY}",
    ),
    "shared zhajinhua": (
        "zhajinhua --players human{0},human{0},bold --seed 1",
        f"space i l r i g l v enter i f 1 {HISTORY}",
    ),
    "duel": (
        "duel --players human{0},tricky --seed a",
        f"g 3 r 5 6 1 2 v right escape {HISTORY} {SAVES}",
    ),
    "shared duel": (
        "duel --players human{0},human{0} --rule ties=guest",
        "g 6 i 1 5 i 1 4 i 2 3 i 2 3 i r 2 i r v escape m y escape t",
    ),
    "tarot": (
        "tarot --seed 1",
        "g g q 1 escape s w h c k v d d d r r r g g n escape y right down escape t escape escape"
        " @tarot-corner enter c escape b right down escape x escape d escape / z escape l enter",
    ),
    "celtic cross": ("tarot --seed moon --rule spread=celtic", "a right right right g"),
    "a client's reading": (
        "tarot --seed 2",
        "s s a c i 1 enter m d 3 / 4 enter escape m b z z m w w 1 enter n escape escape escape"
        " @tarot-corner enter i enter n escape escape c n escape enter escape escape b enter",
    ),
    "own spread": (
        None,
        "@tarot enter @rule-spread left enter o 1 enter a 2 enter x u down q escape i escape r escape escape"
        " d escape end c 2 enter escape enter s a",
    ),
    "real deck": ("tarot --rule spread=hexagram", "l z enter escape l down enter escape u"),
    "real card taken back": ("tarot --rule spread=single", "l down enter u y"),
    "decks": (
        None,
        "@tarot-corner enter p a enter escape !deck enter tab o escape n escape escape escape end a d y",
    ),
    "repair": ("duel --seed 1", "1 2 escape !cut @saves enter enter r enter"),
    "conflict": ("duel --seed 1", "1 escape !conflict enter enter"),
    "room": (
        None,
        "@friends enter enter x enter escape down right @zhajinhua enter down down down end home enter c"
        " @seat-2 enter @name enter escape down right down down down down c t escape escape escape q",
    ),
    "small window": (None, "!shrink"),
}

# Names of keys, counting systems, files and notations, which Chinese players write in these letters too;
# and circles in ASCII.
_KEPT = re.compile(
    r"enter|esc|tab|ctrl|shift|pgup|pgdn|home|end|Hi|Lo|ASCII|Markdown|English|Paizhuo|[DRP][hsp]|[IVX]+|[AKQJ][shdc]|vR"
    r"|o+|ssh|Wi|Fi|QR|zip|png|SCORE",
    re.IGNORECASE,
)
# A path, a file's name, or the end of either on a line of its own.
_FILES = ("settings.toml", "000001.damaged", "000001.2.toml")
_TAILS = "|".join(re.escape(name[at:]) for name in _FILES for at in range(len(name)))
_PATH = re.compile(rf"\S*[/\\]\S*|[\d.]+toml|^ +({_TAILS})(?![a-z])")
_SETTING = re.compile(r'\[keys]|\w+ = "\w+"|\w+@[\d.]+|SHA256:\S+|paizhuo host --help')
# Under a reading's title, the journal names as many of its cards as fit.
_EXCERPT = re.compile(r" {4}[^,，、]+[,，、][^,，、]+[,，、][^…]*…[^…]*$")
# A card's page gives its English name at the end of a line of its own, under the Chinese one.
_CARD_NAME = re.compile(rf"({'|'.join(card_lore(card, 'en').name for card in CARDS)})\W*$")
_CHINESE = re.compile("[\u3000-\u9fff\uff00-\uffef]")


# In ASCII an ellipsis looks like a full stop, so on the tour it has a stand-in that no text uses.
_ELLIPSIS = "`"


def cut_newest_chapter(entry):
    """Just before its last move."""
    newest = max(entry.path.glob("*.toml"))
    text = newest.read_bytes()
    newest.write_bytes(text[: text.rindex(b"[[move]]")])


def add_conflict_copy(entry, name="000001.2.toml"):
    """As a synced folder leaves one: the first chapter, with a move that was made on another computer."""
    chapter = entry.path / "000001.toml"
    ours = chapter.read_bytes()
    with contextlib.closing(STORE.open(entry)) as saved:
        play_on(saved, Dice("elsewhere", "person"))
    shutil.copy(chapter, entry.path / name)
    chapter.write_bytes(ours)


async def offer_a_deck(you):
    """One that raises questions, and has a broken picture."""
    names = [*(f"{number}.png" for number in range(10)), "圣杯王后.png", "圣杯皇后.png"]
    await you.press("a")
    files = dict.fromkeys(names, picture()) | {"10.png": b""}
    you.screen.query_one(Input).value = folder(paths.data() / "1909", files)
    await you.press("enter")


MISHAPS = {"!cut": cut_newest_chapter, "!conflict": add_conflict_copy}


@contextlib.contextmanager
def watching_edges():
    """Yields a list, which gains all the words that are painted past an edge of their canvas."""
    lost, put, paint_line = [], Canvas.put, prose._canvas

    def watched(canvas, x, y, text, *rest, **more):
        inside = x >= 0 and x + width(text.rstrip()) <= canvas.width and 0 <= y < canvas.height
        if not inside and canvas.width > 1 and any(map(str.isalnum, text)):
            lost.append(f"past the edge: {text}")
        return put(canvas, x, y, text, *rest, **more)

    def unwatched(*given):
        """Prose may be painted once at its old width before it is laid out anew, so it is judged at rest."""
        with mock.patch.object(Canvas, "put", put):
            return paint_line(*given)

    with (
        mock.patch.object(Canvas, "put", watched),
        mock.patch.object(prose, "_canvas", unwatched),
        mock.patch.dict(TO_ASCII, {ord("…"): _ELLIPSIS}),
    ):
        prose._strip.cache_clear()
        try:
            yield lost
        finally:
            prose._strip.cache_clear()


def marks(you):
    """What is wrong with the screen as it stands, whichever kind of widget has drawn it."""
    settings = you.app.profile.settings
    for line in you.lines:
        words = _SETTING.sub("", _PATH.sub("", line.replace(_ELLIPSIS, "…")))
        if re.search(r"\w…(?!…)", words) and not _EXCERPT.match(words):
            yield f"cut short: {line.strip()}"
        if settings.ascii and not _CHINESE.sub("", line).isascii():
            yield f"not ASCII: {line.strip()}"
        english = [
            word
            for word in re.findall("[A-Za-z]{2,}", _CARD_NAME.sub("", words))
            if not _KEPT.fullmatch(word)
        ]
        if english and settings.language != "en":
            yield f"English: {' '.join(english)}"
    yield from (f"cropped: {text}" for text, room in _stock_texts(you.screen) if width(text.rstrip()) > room)
    if you.app.no_color:
        with you.app._context():
            segments = [segment for strip in you.screen._compositor.render_strips() for segment in strip]
        if coloured := [text for text, style, _ in segments if style and (style.color or style.bgcolor)]:
            yield f"coloured: {coloured[0]}"


def _stock_texts(screen):
    """Textual's widgets crop without a sign. These are their texts, each with the cells that it has."""
    for widget in screen.query("*"):
        if not widget.region:
            continue
        room = widget.scrollable_content_region.intersection(screen.find_widget(widget).clip).width
        if isinstance(widget, OptionList):
            yield from ((str(option.prompt), room) for option in widget.options)
        elif isinstance(widget, prose.Prose):
            yield from ((row.lead + row.text + row.right, room - widget.margins[0]) for row in widget.lines)
        elif isinstance(widget, Tab):
            yield widget.label_text, room
        elif isinstance(widget, Label):
            yield str(widget.content), room * widget.size.height
        elif isinstance(widget, Input):
            yield widget.placeholder, room
        elif isinstance(widget, DataTable):
            for column in widget.ordered_columns:
                texts = (column.label, *widget.get_column(column.key))
                yield from ((text.plain, min(column.width, room)) for text in texts)
                room -= column.width


def start_of(route, language, name="", **chosen):
    """The app, and the steps of the route."""
    play, keys = ROUTES[route]
    command = play and play.format(name and f":{name}") + (name and f" --name {name}")
    return card_room(command, language, **chosen), ["", *keys.split()]


async def take(you, step):
    if step == "!shrink":
        await you.pilot.resize_terminal(60, 20)
        await you.settle()
    elif step == "!deck":
        await offer_a_deck(you)
    elif step in MISHAPS:
        MISHAPS[step](STORE.entries()[0])
    else:
        await you.press(step)


async def walk(route, language, size, name="", **chosen):
    """Yields the keys so far, the person, and the marks, after each key. Each new page is asked for help."""
    app, steps = start_of(route, language, name, **chosen)
    done, asked = [], set()

    def stop(*more):
        found = [*marks(you), *lost, *more]
        lost.clear()
        return [*done], you, found

    with watching_edges() as lost:
        async with at(app, size) as you:
            for step in steps:
                done.append(step)
                await take(you, step)
                yield stop()
                if isinstance(page := you.screen, Page) and type(page) not in asked:
                    asked.add(type(page))
                    await you.press("?")
                    helped = isinstance(you.screen, Help) and you.screen.prose.lines
                    yield stop(*[] if helped else [f"no help: {page}"])
                    while helped and you.screen.prose.scroll_y < you.screen.prose.max_scroll_y:
                        await you.press("pagedown")
                        yield stop()
                    await you.press("escape")
                    assert you.screen is page
