"""The grammar of the command line, and its options read into the rules' own values."""

import argparse
import re
from collections.abc import Collection, Sequence
from typing import Any, NoReturn

from rules.game import Player
from rules.house_rules import Rules, read_changes
from rules.names import tidy
from tui.cli.output import Mistake, accepted
from tui.games.catalogue import GAMES
from tui.live.plugin import AnyPlugin
from tui.text.language import LANGUAGES, N_, _, language_of
from tui.text.layout import clip, fold

_RULES = ("--table", "--rule")
_NEW = (*_RULES, "--players", "--seed", "--deck", "--daily", "--name")
_ROOM = (*_NEW, "--resume", "--lan", "--listen", "--port", "--ssh-port", "--public-url", "--clock")
# Each command's help, its word, and its options. All take --lang and --help.
COMMANDS: dict[str, tuple[str, str, tuple[str, ...]]] = {
    "play": (N_("a new game, straight at the table"), "GAME", (*_NEW, "--plain", "--json")),
    "resume": (N_("go on with that save, or the latest"), "[NAME]", ("--plain", "--json")),
    "host": (N_("open a room, sit down, and invite friends"), "GAME", (*_ROOM, "--as")),
    "serve": (N_("open a room with no screen, for guests only"), "GAME", (*_ROOM, "--json")),
    "join": (N_("sit down or watch in a friend's room"), "URL", ("--as", "--plain", "--json")),
    "saves": (N_("list the saves, newest first"), "", ("--json",)),
    "check": (N_("read every chapter of a save, or of all"), "[NAME]", ("--json",)),
    "repair": (N_("reopen a damaged save at its last sound move"), "NAME", ("--json",)),
    "export": (N_("a history or a reading, as Markdown or a web page"), "NAME", ("--html", "--notes")),
    "decks": (
        N_("your tarot decks: add PATH, use NAME, remove NAME"),
        "[...]",
        ("--name", "--order", "--eighth", "--knight", "--prefer", "--card", "--yes", "--plain", "--json"),
    ),
    "stats": (
        N_("a game's statistics, over all saves but practice"),
        "GAME",
        ("--save", "--grade", "--against", "--json"),
    ),
    "odds": (N_("the coach's figures for a position"), "GAME", (*_RULES, "--json")),
    "simulate": (
        N_("let bots play, and measure them"),
        "GAME",
        ("--rounds", *_RULES, "--players", "--seed", "--json"),
    ),
}
# Each option's value, if it takes one, and its help.
OPTIONS = {
    "--table": ("NAME", N_("a preset table")),
    "--rule": ("KEY=VALUE", N_("change a rule; may be repeated")),
    "--players": ("A,B,...", N_("who sits where, from seat 1; KIND:NAME gives a name")),
    "--rounds": ("N", N_("how many rounds to play")),
    "--seed": ("TEXT", N_("the same text deals the same cards")),
    "--deck": ("CARDS", N_("deal these cards first, at a practice table")),
    "--daily": ("", N_("the deal of the day: the same cards for everyone today")),
    "--save": ("NAME", N_("only this save")),
    "--grade": ("", N_("wait for the coach to grade every move, however many")),
    "--against": ("STANDARD", N_("in blackjack, grade by the chart, indices or perfect play")),
    "--name": ("NAME", N_("what to call it")),
    "--html": ("", N_("a reading as one web page, to send to a client")),
    "--notes": ("", N_("put your private notes on that page too")),
    "--order": ("A,B,...", N_("the order of numbered pictures: majors,wands,cups,swords,pentacles")),
    "--eighth": ("CARD", N_("which numbered picture comes first: strength or justice")),
    "--knight": ("RANK", N_("what a Knight is in a deck with no Kings: king or knight")),
    "--prefer": ("TEXT", N_("of two pictures for a card, take the one with this in its name")),
    "--card": ("CARD=FILE", N_("this picture is that card; may be repeated")),
    "--yes": ("", N_("take the likeliest matches without asking")),
    "--resume": ("NAME", N_("open this save, with the ports and links that it had")),
    "--lan": ("", N_("let this network in, and not only this computer")),
    "--listen": ("ADDRESS", N_("listen on this address of the computer")),
    "--port": ("N", N_("the port for links; 0 is any that is free")),
    "--ssh-port": ("N", N_("the port for SSH")),
    "--public-url": ("URL", N_("the https address of a tunnel to that port")),
    "--clock": ("SECONDS", N_("fold or stand for a player who takes longer")),
    "--as": ("NAME", N_("what the others call you")),
    "--plain": ("", N_("no full screen: one typed move a line")),
    "--json": ("", N_("answer in JSON, for programs")),
    "--lang": ("|".join(LANGUAGES), N_("the language; otherwise the setting, then the locale")),
    "--help": ("", N_("show this help")),
    "--version": ("", N_("show the version")),
}


def options_of(command: str | None) -> dict[str, tuple[str, str]]:
    names = (*(COMMANDS[command][2] if command else ()), "--lang", "--help", "--version")
    return {name: (OPTIONS[name][0], _(OPTIONS[name][1])) for name in names}


def game_options(plugin: AnyPlugin, command: str) -> dict[str, tuple[str, str]]:
    own = {
        "odds": plugin.coach.odds_options if plugin.coach else dict,
        "simulate": plugin.simulated.options if plugin.simulated else dict,
    }.get(command, dict)
    return {f"--{name}": about for name, about in own().items()}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """With no types, choices or required words declared, a value is all that argparse can miss."""
        option = "".join(re.findall(r"--[a-z-]+", message)[:1])
        words = _("{option} needs a value.") if "expected" in message else _("{option} takes no value.")
        raise Mistake(words.format(option=option))


def _parse(argv: Sequence[str], options: dict[str, tuple[str, str]]) -> tuple[argparse.Namespace, list[str]]:
    parser = _Parser(add_help=False, allow_abbrev=False)
    for name, (value, _about) in options.items():
        action = "append" if name in ("--rule", "--prefer", "--card") else "store" if value else "store_true"
        dest = "name_of_guest" if name == "--as" else None
        parser.add_argument(name, *(["-h"] if name == "--help" else []), action=action, dest=dest)
    return parser.parse_known_args(argv)


def language(argv: Sequence[str]) -> str | None:
    """Read before all else, so that any mistake is answered in it."""
    typed: str | None = _parse(argv, {"--lang": OPTIONS["--lang"]})[0].lang
    if typed is not None and not language_of(typed):
        raise Mistake(no_such(_("There is no language “{typed}”. Choose from {choices}."), typed, LANGUAGES))
    return typed and language_of(typed)


def read(argv: Sequence[str]) -> argparse.Namespace:
    """The options, with `command` and `word`, the game or save that it is about."""
    command = None
    if words := [word for word in _parse(argv, OPTIONS)[1] if not word.startswith("-")]:
        command = one_of(words[0], COMMANDS, _("There is no command “{typed}”. Choose from {choices}."))
    options = options_of(command)
    if command in ("odds", "simulate"):
        named = [game for game in GAMES if game in map(fold, words)]
        for game in named or GAMES:
            options |= game_options(GAMES.plugin(game), command)
    args, rest = _parse(argv, options)
    literal = rest.index("--") if "--" in rest else len(rest)
    if unknown := next((word for word in rest[:literal] if word.startswith("-")), None):
        raise Mistake(
            no_such(_("There is no option “{typed}” here. Choose from {choices}."), unknown, options)
        )
    rest = (rest[:literal] + rest[literal + 1 :])[1:]
    wanted = COMMANDS[command][1] if command else ""
    if extra := rest[2 if command == "decks" else bool(wanted) :]:
        problem = _("“{typed}” is one word too many. Put quotes around a value with spaces.")
        raise Mistake(problem.format(typed=clip(extra[0], 60)))
    args.command, args.word, args.words = command, rest[0] if rest else None, rest
    return args


def no_such(message: str, typed: str, choices: Collection[str]) -> str:
    return message.format(typed=clip(typed, 60), choices=", ".join(choices))


def one_of(typed: str, choices: Collection[str], message: str) -> str:
    if fold(typed) not in choices:
        raise Mistake(no_such(message, typed, choices))
    return fold(typed)


def plugin_of(args: argparse.Namespace) -> AnyPlugin:
    if args.word is None:
        raise Mistake(_("Name a game: {choices}.").format(choices=", ".join(GAMES)))
    message = _("There is no game “{typed}”. Choose from {choices}.")
    return GAMES.plugin(one_of(args.word, GAMES, message))


def rules_of(args: argparse.Namespace, plugin: AnyPlugin) -> Any:
    tables = plugin.game.presets
    name = next(iter(tables)) if args.table is None else args.table
    rules: Rules = tables[one_of(name, tables, _("There is no table “{typed}”. Choose from {choices}."))]
    typed, own = {}, {}
    for pair in args.rule or ():
        key, *value = re.split("[=＝]", pair, maxsplit=1)
        if not value:
            message = _("Write a rule as KEY=VALUE, not “{typed}”. The keys are {choices}.")
            raise Mistake(no_such(message, pair, rules.open_keys()))
        if plugin.own_values and fold(key) == plugin.own_values.key:
            own[fold(key)] = accepted(plugin.own_values.named(value[0]), plugin)
        else:
            typed[fold(key)] = fold(value[0])
    return accepted(rules.changed(accepted(read_changes(rules, typed), plugin) | own), plugin)


def players_of(text: str) -> tuple[Player, ...]:
    seats = (re.split("[:：]", seat, maxsplit=1) for seat in re.split("[,，、]", text) if seat.strip())
    return tuple(Player(fold(kind), tidy("".join(name))) for kind, *name in seats)
