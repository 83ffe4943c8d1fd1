"""The commands about saves: `saves`, `check` and `export`."""

from argparse import Namespace
from datetime import UTC, datetime, timedelta

from saves import folder
from saves.problem import Problem
from saves.store import Entry
from tui import catalogue, listing
from tui.catalogue import STORE
from tui.cli.output import Mistake, complain, say, say_json
from tui.text import messages
from tui.text.language import _
from tui.text.layout import clip, pad, safe, width

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def named(name: str | None) -> Entry:
    """That save, or the latest."""
    if name is not None and (found := STORE.find(name)):
        return found
    entries = STORE.entries()
    if not entries:
        raise Mistake(_("There are no saves yet. Start one with: paizhuo play blackjack"))
    if name is None:
        return entries[0]
    for entry in entries:
        # A save so damaged that its name is lost may be the one meant.
        if entry.problem and entry.name == entry.id:
            raise entry.problem
    recent = ", ".join(f"“{clip(entry.name, 40)}”" for entry in entries[:5])
    message = _("There is no save named “{typed}”. The latest are {choices}.")
    raise Mistake(message.format(typed=clip(name, 60), choices=recent))


def saves(args: Namespace) -> int:
    entries = STORE.entries()
    if args.json:
        say_json([_as_data(entry) for entry in entries])
    elif not entries:
        say(_("There are no saves yet. Start one with: paizhuo play blackjack"))
    else:
        lines = [(safe(e.name), catalogue.title(e.game), listing.last_played(e), _remark(e)) for e in entries]
        widths = [min(max(map(width, column)), 40) for column in zip(*lines, strict=True)]
        say("\n".join("  ".join(map(pad, line, widths)).rstrip() for line in lines))
    return 0


def _remark(entry: Entry) -> str:
    if entry.problem:
        return messages.trouble(entry.problem)
    return " · ".join(filter(None, (listing.standing(entry), listing.mark(entry.practice, entry.daily))))


def _as_data(entry: Entry) -> dict[str, object]:
    seconds = min(max(entry.played, 0), 250e9)
    return {
        "name": entry.name,
        "game": entry.game or None,
        "path": str(entry.path).encode(errors="replace").decode(),
        "played": _EPOCH + timedelta(seconds=int(seconds)),
        "practice": entry.practice,
        "problem": entry.problem and messages.trouble(entry.problem),
    }


def check(args: Namespace) -> int:
    results, damaged = [], False
    for entry in STORE.entries() if args.word is None else [named(args.word)]:
        try:
            found = [each for each in folder.read_all(entry.path, STORE.games) if isinstance(each, Problem)]
        except Problem as problem:
            found = [problem]
        damaged = damaged or bool(found)
        for each in found:
            complain(f"{entry.name}: {messages.trouble(each)}")
        if not args.json:
            say((_("{name}: damaged") if found else _("{name}: sound")).format(name=safe(entry.name)))
        problems = [{"file": safe(each.path.name), "cause": each.cause} for each in found]
        results.append(_as_data(entry) | {"ok": not found, "problems": problems})
    if args.json:
        say_json(results)
    elif not results:
        say(_("There are no saves yet. Start one with: paizhuo play blackjack"))
    return int(damaged)


def export(args: Namespace) -> int:
    if args.word is None:
        raise Mistake(_("Name a save. To list them: paizhuo saves"))
    entry = named(args.word)
    if entry.problem:
        raise entry.problem
    previous = ""
    for line in catalogue.host(entry.game).export(entry):
        if line or previous:
            print(line)
        previous = line
    return 0
