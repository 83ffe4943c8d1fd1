"""The `paizhuo` command."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing
from importlib import import_module
from typing import Any

from rules.cards import parse_cards
from saves import settings
from saves.names import tidy
from saves.problem import Problem
from tui.cli import arguments, output, save_commands
from tui.cli.output import Failure, Mistake, accepted, answer, complain, say, say_json
from tui.table import Order, Table
from tui.text import messages
from tui.text.language import LANGUAGES, _, language, set_language
from tui.text.layout import as_text


def main(argv: Sequence[str] | None = None) -> int:
    """Status 0; 1 for a save that is damaged, locked or cannot be written; 2 for a mistake."""
    output.open_streams()
    try:
        status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except Mistake as mistake:
        return _fail(2, str(mistake))
    except Failure as failure:
        return _fail(1, str(failure))
    except Problem as problem:
        return _fail(1, save_commands.explained(problem))
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # The reader has left, as `head` does.
        return _fail(0)
    except OSError as error:  # Saves raise Problems, so this is a stream: a full disk, or a terminal gone.
        return _fail(1, _("Input or output failed: {cause}.").format(cause=error.strerror or error))
    return status


def _fail(status: int, why: str = "") -> int:
    if why:
        complain(why)
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # Python would try again on leaving, and print what it thinks of that.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return status


def _run(argv: Sequence[str]) -> int:
    chosen, faults = settings.load()
    set_language(chosen.language)
    if asked := arguments.language(argv):
        set_language(asked)
    if "--json" not in argv:
        _need_an_encoding_for_the_language()
    args = arguments.read(argv)
    _settle_encodings(args)
    if args.version:
        from importlib.metadata import version

        number = version("paizhuo")
        say_json({"version": number}) if getattr(args, "json", False) else say(f"paizhuo {number}")
        return 0
    if args.help:
        say(as_text(import_module("tui.cli.usage").rows(args)))
        return 0
    if args.command is None:
        return _full_screen(None)
    if args.command in ("play", "resume"):
        with closing(
            new_table(args) if args.command == "play" else Table.resume(save_commands.named(args.word))
        ) as table:
            if not (args.plain or args.json):
                return _full_screen(table)
            for fault in faults + table.warnings:
                complain(messages.trouble(fault))
            from tui.cli.plain import PlainMode

            return PlainMode(table, json=args.json).run()
    status = _COMMANDS[args.command](args)
    for fault in faults:
        complain(messages.trouble(fault))
    return status


def _need_an_encoding_for_the_language() -> None:
    name, encoding = LANGUAGES[language()], sys.stdout.encoding or "utf-8"
    if name.encode(encoding, "ignore").decode(encoding) != name:
        tag = language()
        set_language("en")
        words = _("The locale's encoding, {encoding}, cannot show {language}. Use --lang en, or UTF-8.")
        raise Mistake(words.format(encoding=encoding.upper(), language=tag))


def _settle_encodings(args: Namespace) -> None:
    if any(output.undecodable(getattr(args, option, None) or "") for option in ("name", "seed", "players")):
        raise Mistake(output.not_text(sys.getfilesystemencoding()))
    if getattr(args, "json", False) or getattr(args, "html", False):
        output.write_as("utf-8", "replace")
    elif args.command == "export":  # Markdown reads `&#9824;` as the character, so none is lost.
        output.write_as(None, "xmlcharrefreplace")


def new_table(args: Namespace) -> Table[Any]:
    host = arguments.host_of(args)
    if args.daily:
        if not host.deals:
            raise Mistake(_("This game has no deal of the day."))
        if any(getattr(args, option) is not None for option in ("table", "rule", "players", "seed", "deck")):
            raise Mistake(_("The deal of the day is at the usual table, with its own seed and players."))
    order = Order(
        host.game,
        arguments.rules_of(args, host),
        host.game.players if args.players is None else arguments.players_of(args.players),
        name=args.name and tidy(args.name),
        seed=args.seed and tidy(args.seed),
        first=accepted(parse_cards(args.deck or "")),
        daily=args.daily,
    )
    return accepted(order.set_table(), host)


def need_a_terminal() -> None:
    """Refuses, unless the full screen can run here."""
    # With no terminal to read from, Textual would spin at full speed and show nothing.
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise Mistake(_("The full screen needs a terminal. Use play or resume with --plain or --json."))
    # No older encoding has the suits and the blocks that cards are drawn with.
    if not output.is_utf8(sys.stdout):
        words = _(
            "The full screen needs UTF-8, and the locale's encoding is {encoding}. "
            "Set the terminal and the locale to UTF-8, or use play or resume with --plain."
        )
        raise Mistake(words.format(encoding=sys.stdout.encoding.upper()))


def _full_screen(table: Table[Any] | None) -> int:
    need_a_terminal()
    from tui.app import run

    return run(table)


def _odds(args: Namespace) -> int:
    host = arguments.host_of(args)
    given = {name: value for name in host.odds_options() or () if (value := getattr(args, name)) is not None}
    answer(accepted(host.odds(arguments.rules_of(args, host), given), host), args.json)
    return 0


def _simulate(args: Namespace) -> int:
    from tui.cli.simulate import simulate

    answer(simulate(args), args.json)
    return 0


def _stats(args: Namespace) -> int:
    from tui.cli.stats import stats

    return stats(args)


_COMMANDS = {
    "stats": _stats,
    "saves": save_commands.saves,
    "check": save_commands.check,
    "repair": save_commands.repair,
    "export": save_commands.export,
    "odds": _odds,
    "simulate": _simulate,
}
