"""The commands about saves: `saves`, `check`, `repair` and `export`."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from rules.names import tidy
from saves import conflicts, folder, paths
from saves.chapter import Chapter
from saves.problem import Problem
from saves.projections.listing import last_played
from saves.store import Entry, SaveStore
from tui.cli.export import history
from tui.cli.output import Mistake, complain, quoted, say, say_json
from tui.games.catalogue import GAMES
from tui.text import listing, messages
from tui.text.language import N_, _
from tui.text.layout import clip, dotted, pad, safe, width

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_NO_SAVES = N_("There are no saves yet. Start one with: paizhuo play blackjack")


def named(store: SaveStore, name: str | None) -> Entry:
    """That save, or the one played last."""
    if name is not None and (found := store.find(name)):
        return found
    entries = store.entries()
    if (latest := last_played(entries)) is None:
        raise Mistake(_(_NO_SAVES))
    if name is None:
        return latest
    for entry in entries:
        # A save so damaged that its name is lost may be the one meant.
        if entry.problem and entry.name == entry.id:
            raise entry.problem
    recent = ", ".join(f"“{clip(entry.name, 40)}”" for entry in entries[:5])
    message = _("There is no save named “{typed}”. The latest are {choices}.")
    raise Mistake(message.format(typed=clip(name, 60), choices=recent))


def explained(store: SaveStore, problem: Problem, listed: Sequence[Entry] = ()) -> str:
    """A problem in words, and the command that would mend it, if there is one. `listed` may hold its save."""
    path = problem.path.parent
    with suppress(Problem):
        entry = store.entry(path.name) if path.parent == paths.saves() else None
        if entry and entry.problem and entry.problem.path == problem.path and store.repairable(entry):
            # Only a listing gives a copy the name by which it is found.
            entry = next((each for each in listed or store.entries() if each.id == entry.id), entry)
            offer = _("To go back to its last sound move: {command}").format(command=_repair_command(entry))
            return f"{messages.trouble(problem)} {offer}"
    return messages.trouble(problem)


def _repair_command(entry: Entry) -> str:
    """Ready to paste. Where the name would not survive that, the id does."""
    name = entry.name
    awkward = set('"%$`!\\') if sys.platform == "win32" else set()
    word = name if safe(name) == name == tidy(name) and not awkward & set(name) else entry.id
    return f"paizhuo repair {'-- ' * word.startswith('-')}{quoted(word)}"


def saves(args: Namespace, store: SaveStore) -> int:
    entries = store.entries()
    if args.json:
        say_json([_as_data(store, entry) for entry in entries])
    elif not entries:
        say(_(_NO_SAVES))
    else:
        lines = [
            (safe(e.name), GAMES.title(e.game), listing.last_played(e), _remark(store, e)) for e in entries
        ]
        widths = [min(max(map(width, column)), 40) for column in zip(*lines, strict=True)]
        say("\n".join("  ".join(map(pad, line, widths)).rstrip() for line in lines))
    return 0


def _remark(store: SaveStore, entry: Entry) -> str:
    if entry.problem:
        return explained(store, entry.problem, [entry])
    return dotted(GAMES.standing(entry), listing.mark(entry.practice, entry.daily))


def _as_data(store: SaveStore, entry: Entry) -> dict[str, object]:
    seconds = min(max(entry.played, 0), 250e9)
    return {
        "name": entry.name,
        "game": entry.game or None,
        "path": _as_text(entry.path),
        "played": _EPOCH + timedelta(seconds=int(seconds)),
        "practice": entry.practice,
        "problem": entry.problem and explained(store, entry.problem, [entry]),
    }


def _as_text(path: Path) -> str:
    """JSON cannot hold the bytes of a name that are not text."""
    return str(path).encode(errors="replace").decode()


def check(args: Namespace, store: SaveStore) -> int:
    results, damaged = [], False
    for entry in store.entries() if args.word is None else [named(store, args.word)]:
        try:
            found = [each for each in folder.read_all(entry.path, store.games) if isinstance(each, Problem)]
            found += conflicts.find(entry.path, store.games)
        except Problem as problem:
            found = [problem]
        damaged = damaged or bool(found)
        for each in found:
            complain(f"{entry.name}: {explained(store, each, [entry])}")
        if not args.json:
            say(_verdict(found).format(name=safe(entry.name)))
        problems = [{"file": safe(each.path.name), "cause": each.cause} for each in found]
        results.append(_as_data(store, entry) | {"ok": not found, "problems": problems})
    if args.json:
        say_json(results)
    elif not results:
        say(_(_NO_SAVES))
    return int(damaged)


def _verdict(problems: list[Problem]) -> str:
    if any(problem.cause != "conflict" for problem in problems):
        return _("{name}: damaged")
    return _("{name}: lacks moves that a copy beside it holds") if problems else _("{name}: sound")


def _required(store: SaveStore, name: str | None) -> Entry:
    if name is None:
        raise Mistake(_("Name a save. To list them: paizhuo saves"))
    return named(store, name)


def repair(args: Namespace, store: SaveStore) -> int:
    entry = _required(store, args.word)
    done = store.repair(entry)
    if not args.json:
        say(messages.repaired(done))
        return 0
    data = _as_data(store, store.find(entry.id) or entry) | {
        "repaired": bool(done),
        "lost": 0,
        "set_aside": [],
    }
    if done:
        data |= {
            "cause": done.problem.cause,
            "moves": done.moves,
            "round": done.round,
            "lost": done.lost,
            "maybe_more": done.maybe_more,
            "set_aside": [*map(_as_text, done.set_aside)],
        }
    say_json(data)
    return 0


def export(args: Namespace, store: SaveStore) -> int:
    entry = _required(store, args.word)
    if args.notes and not args.html:
        raise Mistake(_("--notes goes with --html. Markdown always has the notes."))
    if entry.problem:
        if not any(isinstance(each, Chapter) for each in folder.read_all(entry.path, store.games)):
            raise entry.problem
        complain(explained(store, entry.problem, [entry]))
    if args.html:
        if not (web_page := GAMES.plugin(entry.game).web_page):
            text = _("“{name}” is a game of {game}. Only a tarot reading makes a web page: leave out --html.")
            raise Mistake(text.format(name=clip(entry.name, 60), game=GAMES.title(entry.game)))
        print(web_page(store, entry, args.notes), end="")
        return 0
    previous = ""
    for line in (GAMES.plugin(entry.game).export or history)(store, entry):
        if line or previous:
            print(line)
        previous = line
    return 0
