"""Whatever befalls a save, the result is the right game or a message with the file and the cause."""

import os
import random
import shutil

import pytest
import tomli
import tomli_w

from saves import chapter, folder, paths
from saves.problem import Problem
from saves.projections.rounds import Rounds
from tests.saves.damage import PAST_LIMITS, mutated, save_of, state_of, use, without_checksum
from tests.saves.playing import files
from tests.store import STORE
from tests.tui.driving import paizhuo
from tui.games.catalogue import GAMES

every_game = pytest.mark.parametrize("game", GAMES)


def problems(entry):
    found = folder.read_all(entry.path, STORE.games)
    return [(each.path.name, each.cause) for each in found if isinstance(each, Problem)]


def reversed_keys(value):
    if isinstance(value, dict):
        return {key: reversed_keys(item) for key, item in reversed(value.items())}
    return [*map(reversed_keys, value)] if isinstance(value, list) else value


EDITS = [
    lambda text: "\ufeff" + text.replace("\n", "\r\n").rstrip(),
    lambda text: "# my notes\n" * 60 + text.replace("\n", "  # name = 'no'\n\n\t"),
    lambda text: tomli_w.dumps(reversed_keys(tomli.loads(text)), multiline_strings=True),
    without_checksum,
]


@every_game
def test_chapters_as_an_editor_or_a_sync_tool_leaves_them(game):
    entry = save_of(game, 2)
    state, exported, texts = state_of(entry), paizhuo("export evening"), files(entry.path)
    for stray in (".DS_Store", "._000002.toml", "000003.toml~", "000002 (conflicted copy).toml", "0003.toml"):
        (entry.path / stray).write_bytes(b"\0")
        (paths.saves() / stray).write_bytes(b"\0")
    for edit in EDITS:
        for name, text in texts.items():
            (entry.path / name).write_bytes(edit(text.decode()).encode())
        assert (state_of(entry), problems(entry), paizhuo("export evening")) == (state, [], exported)
        assert chapter.peek(entry.path / "000002.toml")["name"] == "evening"


@every_game
def test_a_cut_chapter_is_never_a_shorter_game(game):
    """Every byte of the end, where a cut looks most like a whole file. The benchmark cuts at all the rest."""
    path = save_of(game, 2).path / "000001.toml"
    whole = path.read_bytes()
    for length in (*range(0, len(whole) - 80, 97), *range(len(whole) - 80, len(whole) - 1)):
        path.write_bytes(whole[:length])
        with pytest.raises(Problem) as raised:
            chapter.read(path, STORE.games)
        assert raised.value.path == path


@every_game
@pytest.mark.parametrize("fate", ["missing", "out-of-place"])
def test_the_first_a_middle_or_the_newest_chapter_removed_or_swapped(game, fate):
    other = save_of("duel", 3, seed="other", title="other")
    entry = save_of(game, 3)
    state = state_of(entry)
    for name, whole in files(entry.path).items():
        (entry.path / name).unlink()
        if fate == "out-of-place":
            shutil.copy(other.path / name, entry.path)
        assert problems(entry) == [(name, fate)]
        if name == "000003.toml":
            before, ran = files(entry.path), paizhuo("resume evening --json", "hit")
            assert (ran.status, name in ran.err, files(entry.path)) == (1, True, before)
            assert STORE.find("other").path == other.path
        else:
            assert state_of(entry) == state
            assert use(entry, moves=0)
        (entry.path / name).write_bytes(whole)


def test_a_chapter_from_another_game_with_the_same_seed_is_noticed():
    entry, other = save_of("blackjack", 2), save_of("blackjack", 2, title="other")
    first = other.path / "000001.toml"
    first.write_text(without_checksum(first.read_text("utf-8")).replace('"1000000"', '"999999"'), "utf-8")
    saved = chapter.read(first, STORE.games)[1]
    chapter.Draft.of(saved).changed(continued=True).write(entry.path)
    assert STORE.entry(entry.id).problem.cause == "unlinked"


def test_a_stray_file_with_a_high_number_is_one_problem_not_a_million():
    entry = save_of("duel")
    (entry.path / "999999.toml").touch()
    assert problems(entry) == [("000002.toml", "missing"), ("999999.toml", "cut-short")]
    assert paizhuo("stats duel").err.count("\n") == 2


def test_replay_steps_over_a_run_of_missing_chapters():
    entry = save_of("blackjack", 5)
    second, fifth = (chapter.peek(chapter.path_of(entry.path, n))["first_round"] for n in (2, 5))
    for number in (2, 3, 4):
        chapter.path_of(entry.path, number).unlink()
    found, problem = Rounds(entry.path, STORE.games).nearest(second, 1)
    assert (found.number, problem.path.name) == (fifth, "000002.toml")


@every_game
def test_a_changed_value_is_refused_or_with_no_checksum_still_a_whole_game(game):
    entry, dice, opened = save_of(game), random.Random(game), 0
    path, state = entry.path / "000001.toml", state_of(entry)
    whole = path.read_text("utf-8")
    for _ in range(60):
        text, change = mutated(whole, dice)
        path.write_text(text, "utf-8")
        assert STORE.entry(entry.id).problem or state_of(entry) == state, change
        path.write_text(without_checksum(text), "utf-8")
        opened += use(entry, moves=3)
    assert 0 < opened < 30


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('chips = "1000"\nbought = "1000"', 'chips = "5000"\nbought = "5000"', None),
        ('chips = "1000"', 'chips = "5000"', "chips"),
        ('won = "0"', 'won = "0E-999999"', "chips"),
        ('chips = "1000"\nbought = "1000"', 'chips = "1E+25"\nbought = "1E+25"', "chips"),
        ('first = "', 'first = "As As As As As As As ', "cards"),
        ('"bet 10"', '"bet 20"', "impossible-move"),
        ('outcome = "lose"', 'outcome = "win"', "impossible-move"),
        ("first_round = 1", "first_round = 7", "bad-value"),
        ('kind = "human"', 'kind = "basic"', "bad-value"),
        ("format = 2", "format = 3", "newer-format"),
    ],
)
def test_a_deliberate_edit_must_still_be_a_game(old, new, cause):
    paizhuo("play blackjack --name evening --deck 'Ts 9c 7d Th' --json", "bet 10", "stand")
    entry = STORE.find("evening")
    path = entry.path / "000001.toml"
    whole = path.read_text("utf-8")
    edited = whole.replace(old, new)
    assert edited != whole
    path.write_text(edited, "utf-8")
    assert problems(entry) == [(path.name, cause or "altered")]
    path.write_text(without_checksum(edited), "utf-8")
    assert problems(entry) == ([(path.name, cause)] if cause else [])


@pytest.mark.parametrize("what", PAST_LIMITS)
def test_input_past_a_limit_is_named_and_left_alone(what):
    path = save_of("duel").path / "000001.toml"
    text, cause = PAST_LIMITS[what]
    path.write_text(text)
    assert STORE.entries()[0].problem.args[:2] == (cause, path)
    assert (paizhuo("resume --json", "play 1").status, path.read_text()) == (1, text)


@pytest.mark.parametrize("make", [os.mkdir, getattr(os, "mkfifo", os.mkdir)], ids=["folder", "pipe"])
def test_what_is_no_file_is_not_waited_for(make):
    entry = save_of("duel")
    STORE.entries()
    for path in (entry.path / "000001.toml", paths.settings(), *paths.cache().iterdir()):
        path.unlink(missing_ok=True)
        make(path)
    ran = paizhuo("check")
    assert (ran.status, ran.err.count("not a plain file")) == (1, 2)


def test_a_cache_with_any_byte_wrong_is_worked_out_again():
    save_of("duel", moves=12)
    right, dice = (paizhuo("saves"), paizhuo("stats duel --json")), random.Random(1)
    caches = {path: path.read_bytes() for path in paths.cache().rglob("*") if path.is_file()}
    assert len(caches) == 4
    for _ in range(10):
        for path, whole in caches.items():
            data = bytearray(whole)
            data[dice.randrange(len(data))] ^= 1
            path.write_bytes(data)
        assert (paizhuo("saves"), paizhuo("stats duel --json")) == right
