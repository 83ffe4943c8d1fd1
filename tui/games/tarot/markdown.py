"""A reading as Markdown."""

import re
from collections.abc import Iterator

from saves.projections.transcript import final_view
from saves.store import Entry, SaveStore
from tui.games.tarot import _, card_names, help, journal_index, narration
from tui.text import listing
from tui.text.markdown import escape, left_out

# Readers trim any kind of space from the ends of a line, the full-width one of a Chinese indent too.
_EDGE_SPACE = re.compile(r"\A\s+|\s+\Z")


def reading(store: SaveStore, entry: Entry) -> Iterator[str]:
    view, problems = final_view(entry.path, store.games)
    about = (
        str(view.date or f"{journal_index.begun(entry):%Y-%m-%d %H:%M}"),
        view.client,
        card_names.spread(view.rules.spread).name,
        help.value_words("deck", view.rules.deck),
        _("laid with a real deck") if view.stage == "laid" else "",
        listing.mark(entry.practice, entry.daily),
    )
    yield from (f"# {escape(entry.name)}", "", escape(" · ".join(filter(None, about))))
    for problem in problems:
        yield from ("", left_out(problem))
    if view.question:
        yield from ("", f"## {_('Question')}", "", *quoted(view.question))
    yield from ("", f"## {_('The cards')}")
    for at in range(view.size):
        if not (face := view.face_at(at)):
            continue
        place, sense = narration.place(view, at), card_names.sense(face)
        title = narration.labelled(place.name, card_names.card_name(face.card))
        number = f"{at + 1}. " if at < len(view.rules.positions) else ""
        yield from ("", f"### {number}{escape(title)}", "")
        yield from (f"*{escape(place.asks)}*", "") if place.asks else ()
        yield f"**{card_names.way_up(face)}** · " + escape(
            " · ".join((card_names.number(face.card), *sense.keywords))
        )
        yield from ("", escape(sense.text))
    if view.finished:
        yield from (
            "",
            f"## {_('Overview')}",
            "",
            *(f"- {escape(text)}" for text in narration.overview(view)),
        )
    else:
        yield from ("", _("This reading is not finished."))
    if view.note:
        yield from ("", f"## {_('Notes')}", "", *quoted(view.note))
    yield from ("", "---", "", narration.caution())


def quoted(text: str) -> list[str]:
    r"""A person's own words as one quotation, with every line break and mark kept.

    >>> print(*quoted("# one\n\n*two*"), sep="\n")
    > \# one\
    > \
    > \*two\*
    """
    body = text.rstrip("\n")
    *lines, last = (_EDGE_SPACE.sub(lambda s: _coded(s[0]), escape(line)) for line in body.split("\n"))
    # A paragraph cannot end in a line break, so those are written as characters.
    return [*(f"> {line}\\" for line in lines), f"> {last}{_coded(text[len(body) :])}"]


def _coded(text: str) -> str:
    return "".join(f"&#{ord(char)};" for char in text)
