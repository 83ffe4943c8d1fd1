"""`--help`, in the user's language."""

from argparse import Namespace

from rules.game import HUMAN
from rules.house_rules import allowed, spelled
from tui.cli import arguments
from tui.games.catalogue import GAMES
from tui.text.language import _
from tui.text.layout import Row

EXAMPLES = {
    "play": "play zhajinhua --players human,human:Mei,expert --rule laps=5",
    "resume": 'resume "Blackjack 2" --plain',
    "repair": 'repair "Blackjack 2"',
    "host": "host zhajinhua --lan --players human:Mei,human,human,expert",
    "serve": "serve duel --port 8000 --ssh-port 2222",
    "join": 'join "http://192.168.1.5:8000/#code" --as Jun',
    "export": 'export "Tarot 1" > reading.md',
    "decks": 'decks add ~/Pictures/marseille.zip --name "Marseille"',
    "odds": 'odds blackjack --hand "A 7" --up 9',
    "simulate": "simulate duel --players perfect,random --rounds 500",
}


def rows(args: Namespace) -> list[Row]:
    if args.command is None:
        commands = [
            Row(_(about), lead=f"  paizhuo {name} {word}")
            for name, (about, word, _o) in arguments.COMMANDS.items()
        ]
        return [
            Row(_("Paizhuo 牌桌: a card room for the terminal.")),
            Row(),
            Row(_("the lobby"), lead="  paizhuo"),
            *commands,
            *_options(arguments.options_of(None)),
            Row(),
            Row(_("GAME is one of {choices}.").format(choices=", ".join(GAMES))),
            Row(_("Add --help to a command for its options.")),
        ]
    about, word, options = arguments.COMMANDS[args.command]
    page = [
        Row(f"paizhuo {args.command} {word}"),
        Row(_(about)),
        *_options(arguments.options_of(args.command)),
    ]
    if args.command in EXAMPLES:
        page += [Row(), Row(_("For example:")), Row(f"  paizhuo {EXAMPLES[args.command]}")]
    if "--rule" in options:
        for game in [arguments.plugin_of(args).game.name] if args.word else GAMES:
            page += _game(game, args.command)
    return page


def _options(options: dict[str, tuple[str, str]]) -> list[Row]:
    return [Row(), *(Row(about, lead=f"  {name} {value}") for name, (value, about) in options.items())]


def _game(name: str, command: str) -> list[Row]:
    plugin = GAMES.plugin(name)
    game = plugin.game
    if (command == "odds" and plugin.coach is None) or (command == "simulate" and not plugin.simulated):
        return []
    rules = next(iter(game.presets.values()))
    page = [Row(), Row(name), Row(spelled(tuple(game.presets)), lead="  --table")]
    page += [Row(spelled(allowed(rules, key)), lead=f"  --rule {key}=") for key in rules.open_keys()]
    page += _options(arguments.game_options(plugin, command))[1:]
    if command == "odds":
        return page
    kinds = game.bots if command == "simulate" else (HUMAN, *plugin.labels.opponents)
    return [*page, Row(", ".join(kinds), lead="  --players")]
