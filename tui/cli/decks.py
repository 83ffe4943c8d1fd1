"""The `decks` command: a tarot reader's own pictures."""

import asyncio
import re
import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from rules.names import tidy
from rules.tarot.deck import CARDS
from saves import decks
from saves.decks import BACK, Deck
from tui.cli import arguments, output
from tui.cli.output import Mistake, complain, say, say_json
from tui.games.tarot import card_names, deck_manifest, deck_words, naming
from tui.games.tarot.deck_manifest import not_yet_added
from tui.games.tarot.deck_placing import GROUPS, Answers, Doubt
from tui.games.tarot.deck_source import Refused
from tui.games.tarot.deck_words import OURS
from tui.games.tarot.typed_paths import path_of
from tui.live.profile import Profile
from tui.text.language import _
from tui.text.layout import clip, dotted, pad, safe, width

if TYPE_CHECKING:
    from tui.games.tarot.deck_import import DeckImport


def run(args: Namespace, profile: Profile) -> int:
    message = _("There is no command “{typed}”. Choose from {choices}.")
    action = arguments.one_of(args.word or "list", ("list", "add", "use", "remove"), message)
    if action == "list":
        return _list(args)
    if not (word := "".join(args.words[1:])):
        raise Mistake(_("“{0}” needs something after it.").format(f"decks {action}"))
    try:
        if action == "add":
            return _add(path_of(word), args, profile)
        return _use(word, args) if action == "use" else _remove(word, args)
    except Refused as refused:
        raise Mistake(str(refused)) from refused


def _list(args: Namespace) -> int:
    chosen, stored = decks.chosen(), decks.stored()
    if args.json:
        ours = {"name": OURS, "cards": len(CARDS), "credit": "", "in_use": not chosen}
        own = [
            {"name": d.name, "cards": len(d.pictures & {*CARDS}), "credit": d.credit, "in_use": d == chosen}
            for d in stored
        ]
        others = [
            {"name": d.name, "in_use": False, "installed_at": safe(str(d.folder))} for d in not_yet_added()
        ]
        say_json([ours, *own, *others])
        return 0
    lines = [(not chosen, OURS, dotted(card_names.how_many(len(CARDS)), _("our own pictures")))]
    lines += [(deck == chosen, deck.name, dotted(deck_words.size(deck), deck.credit)) for deck in stored]
    lines += [(False, each.name, _("installed by another program")) for each in not_yet_added()]
    column = min(max(width(name) for _used, name, _about in lines), 40)
    for used, name, about in lines:
        say(safe(f"{'*' if used else ' '} {pad(name, column)}  {about}"))
    if not stored:
        say(_("To add a folder or a zip of pictures: paizhuo decks add PATH"))
    return 0


def _named(name: str) -> Deck:
    if deck := decks.named(name):
        return deck
    names = [OURS, *(deck.name for deck in decks.stored()), *(each.name for each in not_yet_added())]
    raise Mistake(arguments.no_such(_("There is no deck “{typed}”. Choose from {choices}."), name, names))


def _use(name: str, args: Namespace) -> int:
    key = decks.name_key(name)
    installed = (
        each
        for each in deck_manifest.installed()
        if key in map(decks.name_key, (each.name, each.folder.name))
    )
    if key == OURS:
        deck = None
    elif not decks.named(name) and (other := next(installed, None)):
        deck = decks.named(other.name) or _copied(other.folder, args)
    else:
        deck = _named(name)
    decks.use(deck)
    name = deck.name if deck else OURS
    say_json({"name": name}) if args.json else say(_("Now using “{name}”.").format(name=safe(name)))
    return 0


def _remove(name: str, args: Namespace) -> int:
    if decks.name_key(name) in map(decks.name_key, (OURS, *(each.name for each in not_yet_added()))):
        raise Mistake(_("Only a deck that you added can be removed."))
    decks.remove(deck := _named(name))
    say_json({"name": deck.name}) if args.json else say(_("Removed “{name}”.").format(name=safe(deck.name)))
    return 0


def _copied(path: Path, args: Namespace) -> Deck:
    with closing(_opened(path, args)) as incoming:
        return _added(incoming, args)


def _add(path: Path, args: Namespace, profile: Profile) -> int:
    streams = (sys.stdin, sys.stdout, sys.stderr)
    can_ask = all(stream and stream.isatty() for stream in streams) and output.is_utf8(sys.stdout)
    with closing(_opened(path, args)) as incoming:
        if can_ask and not (args.json or args.yes or args.plain):
            deck = _confirmed(incoming, profile)
        else:
            deck = _added(incoming, args)
    files, skipped = incoming.matches.files, incoming.matches.skipped
    back, missing = files.pop(BACK, None), [card for card in CARDS if card not in files]
    if args.json:
        unused = (file for file in incoming.files if file not in (back, *files.values()))
        reasons = {file: deck_words.reason(skipped.get(file, "size")) for file in unused}
        data = {"name": deck.name, "cards": files, "missing": missing, "skipped": [*reasons]}
        say_json(data | {"back": back, "reasons": reasons, "inferred": incoming.matches.inferred})
        return 0
    say(_("Added “{name}”: {cards}.").format(name=deck.name, cards=deck_words.size(deck)))
    for card, file in files.items():
        if file in incoming.matches.inferred:
            say(_("Took {file} for {card}.").format(file=file, card=card_names.card_name(card)))
    for file, why in skipped.items():
        say(deck_words.left_out(file, why))
    if missing:
        say(deck_words.missing(missing))
    if decks.chosen() != deck:
        say(_("To use it: {command}").format(command=f"paizhuo decks use {output.quoted(deck.name)}"))
    return 0


def _opened(path: Path, args: Namespace) -> "DeckImport":
    from tui.games.tarot.deck_import import DeckImport

    incoming = DeckImport(path, _answers(args))
    try:
        incoming.name = incoming.name if args.name is None else tidy(args.name)
        if objection := incoming.objection(incoming.name):
            raise Mistake(f"{objection} {_('Give another name with --name.')}")
        if args.card:
            incoming.answer(placed=dict(_placed(pair, incoming.files) for pair in args.card))
    except Mistake:
        incoming.close()
        raise
    return incoming


def _added(incoming: "DeckImport", args: Namespace) -> Deck:
    """With nobody to ask. A picture that turns out to be broken may settle a doubt, or raise one."""
    if args.yes or all(doubt.kind == "double" for doubt in incoming.matches.doubts):
        incoming.decode(spare=bool(incoming.matches.doubts))
    if (doubts := incoming.matches.doubts) and not args.yes:
        doubles = [doubt for doubt in doubts if doubt.kind == "double"]
        for doubt in [doubt for doubt in doubts if doubt.kind != "double"] + doubles[:6]:
            complain(deck_words.question(doubt, incoming.matches))
            complain(f"  {_answer_to(doubt, incoming)}")
        if len(doubles) > 1 and (mark := _mark_of_the_first(doubles)):
            text = _("{count} cards have several pictures. To take the first of each, add {option}.")
            complain(text.format(count=len(doubles), option=f"--prefer {output.quoted(mark)}"))
        raise Mistake(
            _(
                "Nothing was added. Run this again with those options, or at a terminal to see the "
                "pictures. --yes takes the first choice in each case."
            )
        )
    return incoming.add()


def _answer_to(doubt: Doubt, incoming: "DeckImport") -> str:
    if doubt.kind == "not-tarot":
        text = _("If it is, add {options}, or name each picture as in {example}.")
        options = "--yes" if incoming.matches.files.keys() - {BACK} else f"--order {','.join(GROUPS)}"
        return text.format(options=options, example=f"--card {output.quoted(f'fool={doubt.files[0]}')}")
    if doubt.kind == "order":
        return _("Add {option}, or the order that they have.").format(option=f"--order {','.join(GROUPS)}")
    if doubt.kind == "double":
        card = next(card for card, file in incoming.matches.files.items() if file == doubt.files[0])
        text = _("Add {option}, or the same with the other file.")
        return text.format(option=f"--card {output.quoted(f'{card}={doubt.files[0]}')}")
    choices = ["--knight king", "--knight knight"]
    if doubt.kind == "eighth":
        choices = ["--eighth strength", "--eighth justice"][:: -1 if incoming.matches.old_order else 1]
    return _("Add {0} or {1}.").format(*choices)


def _mark_of_the_first(doubles: list[Doubt]) -> str | None:
    """A part of a name that is in the first picture for each of these cards, and in none of the others."""
    names = [[naming.plain(file) for file in doubt.files] for doubt in doubles]
    sample = doubles[0].files[0]
    parts = re.findall(r"[^/]+/|[A-Za-z0-9]+", sample) + re.findall(r"(?=([^\x00-\x7f]{2}))", sample)
    for part in parts:
        mark = naming.plain(part)
        if all(mark in first and not any(mark in file for file in rest) for first, *rest in names):
            return str(part)
    return None


def _answers(args: Namespace) -> Answers:
    order = None if args.order is None else deck_words.order_of(args.order)
    if args.order is not None and not order:
        raise Mistake(deck_words.bad_order())
    message = _("{option} cannot be “{typed}”. Choose from {choices}.")
    eighth = naming.card_named(args.eighth or "")
    if args.eighth is not None and eighth not in ("strength", "justice"):
        raise Mistake(
            message.format(option="--eighth", typed=clip(args.eighth, 60), choices="strength, justice")
        )
    knights: dict[str, Literal["king", "knight"]] = {"king-of-cups": "king", "knight-of-cups": "knight"}
    knight = knights.get(naming.card_named(f"cups {args.knight}") or "")
    if args.knight is not None and not knight:
        raise Mistake(message.format(option="--knight", typed=clip(args.knight, 60), choices="king, knight"))
    return Answers(order, eighth, knight, tuple(filter(None, args.prefer or ())))


def _placed(pair: str, files: list[str]) -> tuple[str, str]:
    name, *rest = re.split("[=＝]", pair, maxsplit=1)
    card = BACK if [term.kind for term in naming.terms(name)] == ["back"] else naming.card_meant(name)
    if not (card and rest):
        raise Mistake(_("Write --card as CARD=FILE, not “{typed}”.").format(typed=clip(pair, 60)))
    typed = tidy(rest[0]).replace("\\", "/")
    found = [typed] if typed in files else [file for file in files if file.endswith(f"/{typed}")]
    if len(found) != 1:
        message = _("There is no one picture “{typed}” in this deck. It has {choices}")
        raise Mistake(message.format(typed=clip(typed, 60), choices=deck_words.few(found or files)))
    return found[0], card


def _confirmed(incoming: "DeckImport", profile: Profile) -> Deck:
    """Shows the contact sheet, and nothing else of the app."""
    from tui import terminal
    from tui.app import TableApp
    from tui.games.tarot.deck_sheet import ContactSheet

    added: list[Deck] = []

    class SheetApp(TableApp):
        def on_mount(self) -> None:
            self.push_screen(ContactSheet(incoming, added.append), lambda _nothing: self.exit())
            self.on_resize()

    async def show() -> None:
        await terminal.run(SheetApp(profile))

    asyncio.run(show())
    if not added:
        raise output.Failure(_("Nothing was added."))
    return added[0]
