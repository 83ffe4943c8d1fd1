"""A reading as one web page for a client. It has no script, and needs no other file."""

from base64 import b64encode
from html import escape
from importlib.resources import files

from rules.tarot.deck import Face
from rules.tarot.view import View
from saves import decks
from saves.decks import BACK
from saves.projections.transcript import final_view
from saves.store import Entry, SaveStore
from tui.games.tarot import _, card_names, journal_index, narration, pictures, web_layout
from tui.games.tarot.deck_source import opener_of
from tui.paint.pixel_art import svg
from tui.text.language import language
from tui.text.layout import dotted

# The bytes of all the pictures of ten cards together, before base64 makes them a third more.
_PICTURE_BYTES = 1_000_000
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


class Html(str):
    """Markup. Any other string is text, and is escaped wherever it goes."""


def tag(name: str, /, *content: str, **attributes: str) -> Html:
    """
    >>> tag("p", "a < b", tag("b", "!"), class_='"')
    '<p class="&quot;">a &lt; b<b>!</b></p>'
    """
    opening = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(value)}"' for key, value in attributes.items()
    )
    inside = "".join(part if isinstance(part, Html) else escape(part, quote=False) for part in content)
    return Html(f"<{name}{opening}>" + ("" if name in ("img", "meta") else f"{inside}</{name}>"))


def page(store: SaveStore, entry: Entry, notes: bool) -> str:
    view: View = final_view(entry.path, store.games)[0]
    day = view.date or journal_index.begun(entry).date()
    art, spread = _Art(view), card_names.spread(view.rules.spread)
    title = (
        _("A tarot reading for {client}").format(client=view.client) if view.client else _("A tarot reading")
    )
    header = tag(
        "header",
        tag("p", tag("time", str(day)), " · ", tag("bdi", spread.name), class_="about"),
        tag("h1", title),
        tag("blockquote", view.question, dir="auto") if view.question else "",
    )
    cloth = tag("div", header, _spread(view, art), _extras(view, art), class_="cloth")
    parts = [_meaning(view, at, art) for at in _reading_order(view)]
    if not view.finished:
        parts.append(tag("section", tag("p", _("This reading is not finished."))))
    elif len(view.faces) > 1:
        parts.append(
            tag("section", tag("h2", _("Overview")), *(tag("p", each) for each in narration.overview(view)))
        )
    if notes and view.note:
        parts.append(
            tag(
                "section",
                tag("h2", _("Notes")),
                tag("p", view.note, class_="notes", dir="auto"),
                class_="long",
            )
        )
    footer = tag("footer", tag("p", narration.caution()), tag("p", art.credit()))
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("meta", name="robots", content="noindex"),
        tag("title", dotted(title, str(day))),
        tag("style", Html(files("tui.games.tarot").joinpath("web_page.css").read_text(encoding="utf-8"))),
    )
    body = tag("body", cloth, tag("main", *parts, footer))
    return f"<!DOCTYPE html>\n{tag('html', head, body, lang=language())}\n"


class _Art:
    """The chosen deck's pictures, and ours where it has none. Each card is shown twice, and so held twice."""

    def __init__(self, view: View) -> None:
        self._deck, self._sources = decks.chosen(), set[str]()
        self._budget = _PICTURE_BYTES * max(len(view.rules.positions), 10) // 10 // (2 * view.size)

    def image(self, face: Face | None) -> Html:
        card, name = (face.card, card_names.face_name(face)) if face else (BACK, _("face down"))
        photo = self._photo(card)
        self._sources.add("deck" if photo else "ours")
        data = photo or svg(pictures.picture(card) if face else pictures.back()).encode()
        source = f"data:image/{'jpeg' if photo else 'svg+xml'};base64,{b64encode(data).decode()}"
        return tag("img", src=source, alt=name, class_="reversed" if face and face.reversed else "upright")

    def credit(self) -> str:
        theirs = dotted(self._deck.name, self._deck.credit) if self._deck and "deck" in self._sources else ""
        return _("Pictures: {credit}").format(
            credit=dotted(theirs, "Paizhuo" * ("ours" in self._sources))
        ) * bool(self._sources)

    def _photo(self, card: str) -> bytes | None:
        if not (file := self._deck and self._deck.picture(card)):
            return None
        from tui.games.tarot import deck_images

        try:
            return deck_images.jpeg_within(deck_images.upright(opener_of(file), 800), self._budget)
        except deck_images.Broken:
            return None


def _spread(view: View, art: _Art) -> Html:
    layout = web_layout.lay_out(view.rules.positions)
    figures = []
    for place in layout.places:
        cards = (
            art.image(view.face_at(at)) if at < len(view.drawn) else tag("span", class_="empty")
            for at in place.positions
        )
        where = f"--x:{place.x:.3f};--y:{place.y:.3f};--span:{place.width:.3f}"
        labels = tag("figcaption", *(_label(view, at) for at in place.positions))
        figures.append(tag("figure", tag("div", *cards, class_="card"), labels, style=where))
    size = f"--width:{layout.width:.3f};--height:{layout.height:.3f}"
    return tag("div", *figures, class_="spread", style=size)


def _extras(view: View, art: _Art) -> str:
    figures = [
        tag("figure", tag("div", art.image(face), class_="card"), tag("figcaption", _label(view, at)))
        for at in _reading_order(view)
        if at >= len(view.rules.positions) and (face := view.face_at(at))
    ]
    return tag("div", *figures, class_="extras") if figures else ""


def _label(view: View, at: int) -> Html:
    face, name = view.face_at(at), tag("bdi", narration.place(view, at).name)
    mark = tag("i", "▼", aria_hidden="true") if face and face.reversed else ""
    place = tag("span", mark, _number(view, at), name, class_="place")
    if not face:
        return tag("a", place)
    return tag(
        "a", place, " ", tag("span", card_names.face_name(face), class_="name"), href=f"#card-{at + 1}"
    )


def _number(view: View, at: int) -> str:
    return tag("b", str(at + 1)) if at < len(view.rules.positions) else ""


def _reading_order(view: View) -> list[int]:
    """The places whose cards are face up. A clarifier follows the card that it is about."""
    count = len(view.rules.positions)
    about = [*range(1, count + 1), *(extra.position or count + 1 for extra in view.extras)]
    return sorted(filter(view.face_at, range(view.size)), key=about.__getitem__)


def _meaning(view: View, at: int, art: _Art) -> Html:
    face, place = view.face_at(at), narration.place(view, at)
    assert face
    sense, way = (
        card_names.sense(face),
        tag("small", card_names.way_up(face), class_="down" if face.reversed else "up"),
    )
    return tag(
        "article",
        tag("div", art.image(face), class_="card"),
        tag(
            "div",
            tag("p", _number(view, at), tag("bdi", place.name), class_="place"),
            tag("h2", card_names.card_name(face.card), " ", way),
            tag("p", place.asks, class_="asks", dir="auto") if place.asks else "",
            class_="heading",
        ),
        tag("div", tag("p", dotted(*sense.keywords), class_="keywords"), tag("p", sense.text), class_="text"),
        id=f"card-{at + 1}",
        class_="position" if at < len(view.rules.positions) else "extra",
    )
