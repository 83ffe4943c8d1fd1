"""`stats`: a game's statistics over all its saves, or one save's."""

from argparse import Namespace
from contextlib import closing
from typing import Any

from msgspec.structs import replace

from saves import settings
from saves.projections.stats import StatsProjection, Totals, lifetime
from saves.projections.transcript import last_table
from saves.settings import Settings
from saves.store import SaveStore
from tui.cli import arguments, save_commands
from tui.cli.output import Mistake, answer, complain
from tui.cli.progress import progress_bar
from tui.games.catalogue import GAMES
from tui.live.plugin import AnyPlugin
from tui.text import figures
from tui.text.language import _, ngettext
from tui.text.layout import Report, Row

# So many chapters take the coach a few seconds. With more to grade, the other figures do not wait for it.
MOST_GRADED_UNASKED = 50


def stats(args: Namespace, store: SaveStore) -> int:
    plugin = arguments.plugin_of(args)
    game = plugin.game.name
    statistics, chosen = plugin.statistics(), _settings(args, plugin)
    standard = statistics.standard(chosen)
    entries = lifetime(store, game) if args.save is None else [save_commands.named(store, args.save)]
    if args.save is not None and entries[0].game != game:
        raise entries[0].problem or Mistake(_("That save is a game of {game}.").format(game=entries[0].game))
    counted = _brought_up_to_date(StatsProjection(entries, store.games))
    grading = StatsProjection(entries, store.games, grading=True)
    patient = args.grade or args.against or grading.pending <= MOST_GRADED_UNASKED
    graded = _brought_up_to_date(grading) if patient else None
    shown, table = (
        figures.figures(game, statistics, counted, graded and graded.by(standard)),
        figures.Figures({}, []),
    )
    people = {
        name: figures.figures(game, statistics, counted.of(who), graded and graded.of(who).by(standard))
        for who, name in figures.people(counted).items()
    }
    if args.save is not None and statistics.standings:
        view, players = last_table(entries[0].path, store.games)
        table = statistics.standings(view, plugin.seating(players))
    saves = ngettext("{count} save", "{count} saves", len(entries)).format(count=len(entries))
    rows = [Row(f"{GAMES.title(game)} · {saves}"), *figures.partial(counted)[:1], Row(), *table.rows]
    for name, own in people.items():
        rows += [Row(f"— {name} —", bold=True), *own.rows, Row()]
    rows = rows[:-1] if people else rows + shown.rows
    if not patient:
        rows += [Row(), Row(_("Add --grade to have the coach go through your older moves too."))]
    everyone = {"people": [{"name": name, **own.data} for name, own in people.items()]} if people else {}
    against = {"against": chosen.against} if standard else {}
    answer(
        Report({"saves": len(entries), **against, **shown.data, **table.data, **everyone}, rows), args.json
    )
    for problem in counted.problems:
        complain(save_commands.explained(store, problem, entries))
    for entry in store.entries() if args.save is None else ():
        if entry.problem and not entry.game:  # It is too damaged to say whether it belongs in these figures.
            complain(save_commands.explained(store, entry.problem, [entry]))
    return 0


def _settings(args: Namespace, plugin: AnyPlugin) -> Settings:
    """The player's own, with the standard that was asked for."""
    chosen = settings.load()[0]
    if args.against is None:
        return chosen
    if not plugin.statistics().standard(chosen):
        raise Mistake(_("This game has only one standard, so it takes no --against."))
    message = _("There is no standard “{typed}”. Choose from {choices}.")
    asked: Any = arguments.one_of(args.against, [*map(str, settings.choices("against"))], message)
    return replace(chosen, against=asked)


def _brought_up_to_date(projection: StatsProjection) -> Totals:
    with progress_bar() as show, closing(projection.update()) as steps:
        for share in steps:
            show(share)
    return projection.totals()
