"""Saves of every game, ways to spoil them, and all that can be done with one that still opens."""

import copy
import re
from contextlib import closing, suppress
from datetime import UTC, datetime
from unittest import mock

import tomli
import tomli_w

from rules.chance import Dice
from saves import chapter
from saves.problem import Problem
from saves.projections.replay import RoundReplay
from saves.projections.rounds import Rounds
from saves.projections.stats import StatsProjection
from tests.store import STORE
from tests.tui.played import entry_of, play_on, random_save
from tui.cli.export import history
from tui.cli.output import _JSON
from tui.games.catalogue import GAMES
from tui.text import figures, listing, messages

NUMBERS = [0, -1, 1, 2, 3, 7, 99, 10**6, 10**15, 2**63 - 1, -(2**63), 0.5, float("nan"), float("inf")]
TEXTS = [
    "",
    " ",
    "As",
    "As As As",
    "NaN",
    "sNaN",
    "1e999999",
    "0E-999999",
    "1E+20",
    "-5",
    "0.05",
    "\x1b[2J",
    "[/]",
    "9999",
]
OTHERS = [
    True,
    False,
    [],
    {},
    [[]],
    datetime(1, 1, 1, tzinfo=UTC),
    datetime(9999, 12, 31, 23, 59, tzinfo=UTC),
]

# Each with the cause that it is refused for. All but the first fit in a file.
PAST_LIMITS = {
    "as many tables as fit": ("".join(f"[{n:x}.a.a.a.a.a.a.a]\n" for n in range(12_000)), "past-limits"),
    "a large file": ("#" * 300_000, "too-large"),
    "a long dotted key": ("a" + ".a" * 100_000 + " = 1", "past-limits"),
    "a long quoted key": ("[a" + '."a"' * 60_000 + "]", "past-limits"),
    "nested arrays": ("a = " + "[" * 100_000 + "]" * 100_000, "past-limits"),
    "nested tables": ("a = " + "{a=" * 60_000 + "1" + "}" * 60_000, "past-limits"),
    "a long number": ("a = " + "9" * 250_000, "past-limits"),
    "a long hexadecimal number": ("a = 0x" + "f" * 250_000, "past-limits"),
    "a string with no end": ('a = "' + '\\"' * 120_000, "not-toml"),
}


def save_of(game, chapters=1, *, seed="history", title="evening", moves=4):
    """A closed save with so many short chapters, and at least so many moves."""
    with mock.patch.object(chapter, "FULL_EVENTS", 5 if chapters > 1 else 10**6), mock.patch("os.fsync"):
        entry, _ = random_save(
            game,
            max(moves, 2),
            seed=seed,
            title=title,
            **({"chips": 10**6} if game in ("blackjack", "zhajinhua") else {}),
        )
        with closing(STORE.open(entry)) as saved:
            dice = Dice(seed, "more")
            while saved.chapter.header.chapter < chapters:
                play_and_narrate(saved, dice)
            return entry_of(saved)


def play_and_narrate(saved, dice):
    plugin = GAMES.plugin(saved.game.name)
    for beat in play_on(saved, dice) or ():
        plugin.narration.narrate(*beat, plugin.seating(saved.state.players))


def state_of(entry):
    with closing(STORE.open(entry)) as saved:
        return saved.state


def without_checksum(text):
    return re.sub(r'(?m)^checksum = ".*"\n', "", text)


def _spots(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from _spots(item)


def mutated(text, dice):
    """The chapter with one value changed, dropped, doubled or moved; and which. Half are in its head."""
    data = tomli.loads(text)
    spots = list(_spots(data))
    if dice.random() < 0.5:
        moves = {id(holder) for holder, _ in _spots(data["move"])}
        spots = [spot for spot in spots if id(spot[0]) not in moves]
    holder, key = dice.choice(spots)
    old, how = holder[key], dice.random()
    if how < 0.1:
        del holder[key]
        return tomli_w.dumps(data), f"{key} dropped"
    if how < 0.2 and isinstance(holder, list):
        holder.insert(dice.randrange(len(holder)), copy.deepcopy(old))
        return tomli_w.dumps(data), f"{old} doubled"
    alike = [other[at] for other, at in spots if type(other[at]) is type(old)]
    if isinstance(old, str):
        words = old.split(" ")
        words[dice.randrange(len(words))] = dice.choice(TEXTS)
        near = [*TEXTS, " ".join(words), " ".join(words), " ".join(words[1:]), f"{old} {old}"]
    else:
        near = (
            [*NUMBERS, old + 1, old - 1] if type(old) is int else [not old] if type(old) is bool else NUMBERS
        )
    holder[key] = copy.deepcopy(dice.choice(dice.choice([near, near, near, alike, OTHERS])))
    return tomli_w.dumps(data), f"{key}: {old!r:.80} -> {holder[key]!r:.80}"


def use(entry, moves=8):
    """Lists, exports, counts, replays and plays on. Only what is already known to be damaged may fail."""
    entry = STORE.entry(entry.id)
    GAMES.standing(entry), listing.last_played(entry)
    if entry.problem:
        assert entry.problem.path.name in messages.trouble(entry.problem)
        return False
    plugin = GAMES.plugin(entry.game)
    assert sum(map(len, (plugin.export or history)(STORE, entry))) < 200_000
    counting = StatsProjection([entry], STORE.games)
    list(counting.update())
    _JSON.encode(figures.figures(entry.game, plugin.statistics(), counting.totals(), None).data)
    rounds = Rounds(entry.path, STORE.games)
    for number in {1, max(rounds.last - 1, 1), rounds.last}:
        with suppress(Problem):
            RoundReplay(plugin.game, rounds.nearest(number, 1)[0])
    with closing(STORE.open(entry)) as saved, mock.patch("os.fsync"):
        dice, seating = Dice("on", "person"), plugin.seating(saved.state.players)
        for _ in range(moves):
            view = plugin.game.view(saved.state, seating.viewer)
            plugin.narration.describe(view, seating), _JSON.encode(view)
            play_and_narrate(saved, dice)
    assert not entry_of(saved).problem, "the game wrote what it cannot read"
    return True
