"""The `paizhuo` command."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import closing

from rules.refusal import Refusal
from saves.problem import Problem
from saves.store import SaveStore
from tui.cli import arguments, output, save_commands
from tui.cli.output import Failure, Mistake, accepted, answer, complain, say, say_json
from tui.cli.tables import full_screen, new_table
from tui.games.catalogue import GAMES
from tui.live.profile import Profile
from tui.text import messages
from tui.text.language import LANGUAGES, _, language, set_language
from tui.text.layout import as_text


def main(argv: Sequence[str] | None = None) -> int:
    """Status 0; 1 for a save that is damaged, locked or cannot be written; 2 for a mistake."""
    output.open_streams()
    profile = Profile(GAMES)
    profile.speaker.enter()
    try:
        status = _run(sys.argv[1:] if argv is None else argv, profile)
        sys.stdout.flush()
    except Mistake as mistake:
        return _fail(2, str(mistake))
    except Failure as failure:
        return _fail(1, str(failure))
    except Problem as problem:
        return _fail(1, save_commands.explained(profile.store, problem))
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


def _run(argv: Sequence[str], profile: Profile) -> int:
    if asked := arguments.language(argv):
        profile.speaker.choose(asked)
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
        from tui.cli import usage

        say(as_text(usage.rows(args)))
        return 0
    if args.command is None:
        return full_screen(profile, None)
    if args.command not in ("play", "resume") or args.plain or args.json:
        gc.enable()  # The full screen does this itself, once it has been painted.
    if args.command in ("play", "resume"):
        return _play(args, profile)
    if args.command in ("host", "serve", "join"):
        from tui.cli import room_commands as room

        return {"host": room.host, "serve": room.serve, "join": room.join}[args.command](args, profile)
    if args.command == "decks":
        from tui.cli import decks

        return decks.run(args, profile)
    status = _COMMANDS[args.command](args, profile.store)
    for fault in profile.faults:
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
    if any(
        output.undecodable(getattr(args, option, None) or "")
        for option in ("name", "seed", "players", "name_of_guest")
    ):
        raise Mistake(output.not_text(sys.getfilesystemencoding()))
    if getattr(args, "json", False) or getattr(args, "html", False):
        output.write_as("utf-8", "replace")
    elif args.command == "export":  # Markdown reads `&#9824;` as the character, so none is lost.
        output.write_as(None, "xmlcharrefreplace")


def _play(args: Namespace, profile: Profile) -> int:
    store = profile.store
    saved = (
        new_table(args, profile)
        if args.command == "play"
        else store.open(save_commands.named(store, args.word))
    )
    with closing(saved):
        if not (args.plain or args.json):
            return full_screen(profile, saved)
        for fault in (*profile.faults, *saved.warnings):
            complain(messages.trouble(fault))
        from tui.cli import plain

        return plain.play(GAMES.plugin(saved.game.name), saved, json=args.json)


def _odds(args: Namespace, _store: SaveStore) -> int:
    plugin = arguments.plugin_of(args)
    rules, coach = arguments.rules_of(args, plugin), plugin.coach
    if coach is None:
        raise Mistake(messages.refused(Refusal("no-odds")))
    typed = {name: getattr(args, name) for name in coach.odds_options()}
    # A flag that was given has no value, and one that was not is left out.
    given = {
        name: "" if value is True else value for name, value in typed.items() if value not in (None, False)
    }
    answer(accepted(coach.odds(rules, given), plugin), args.json)
    return 0


def _simulate(args: Namespace, _store: SaveStore) -> int:
    from tui.cli.simulate import simulate

    answer(simulate(args), args.json)
    return 0


def _stats(args: Namespace, store: SaveStore) -> int:
    from tui.cli.stats import stats

    return stats(args, store)


_COMMANDS: dict[str, Callable[[Namespace, SaveStore], int]] = {
    "stats": _stats,
    "saves": save_commands.saves,
    "check": save_commands.check,
    "repair": save_commands.repair,
    "export": save_commands.export,
    "odds": _odds,
    "simulate": _simulate,
}
