"""A damaged newest chapter: the rest can still be read, and `repair` reopens the save."""

import re
import shlex
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from saves import chapter, disk, folder, paths
from saves.problem import Problem
from saves.projections.rounds import Rounds
from tests.saves.damage import save_of, state_of, use
from tests.saves.playing import closed_game, files, games, killed_at, needs_fork
from tests.store import STORE
from tests.tui.driving import paizhuo
from tui.games.catalogue import GAMES

pytestmark = pytest.mark.usefixtures("short_chapters")


def put_back(path, whole):
    for file in path.iterdir():
        file.unlink()
    for name, content in whole.items():
        (path / name).write_bytes(content)


def states_of(entry):
    parts = list(folder.read_all(entry.path, games))
    return [state for part in parts for _, state in part.states(games(entry.game))], len(parts[-1].records)


def ends_of_moves(text):
    """Where the last byte of each move lies."""
    return [found.start() for found in re.finditer(rb"\n+(?:\[\[move\]\]|\[end\])", text)][1:]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("source", ["one chapter", "format 1"])
def test_a_cut_chapter_keeps_every_whole_move(game, source):
    if source == "format 1":
        shutil.copytree(Path(__file__).parent / "format-1" / game, paths.saves() / game)
    entry = STORE.find(game) or save_of(game, moves=6)
    whole, path = files(entry.path), chapter.path_of(entry.path, entry.chapters)
    (states, count), text = states_of(entry), whole[path.name]
    ends = ends_of_moves(text)
    for length in sorted(
        {0, 300, *(end + by for end in (ends[0], ends[-1]) for by in (-9, 0, 6)), len(text) - 5}
    ):
        for padding in (b"", b"\0" * 99):
            put_back(entry.path, whole | {path.name: text[:length] + padding})
            before, ran = files(entry.path), paizhuo(["repair", entry.id, "--json"])
            kept = len(states) - count + sum(end <= length for end in ends)
            if not kept:
                assert (ran.status, "no move" in ran.err, files(entry.path)) == (1, True, before)
                assert not STORE.repairable(entry)
                continue
            assert (ran.json["moves"], state_of(entry)) == (kept, states[kept - 1]), length
            assert [Path(each).read_bytes() for each in ran.json["set_aside"]] == [before[path.name]]
            assert (ran.json["name"], paizhuo("check").status) == (entry.name, 0)
    assert use(entry)


@pytest.mark.parametrize(
    ("damage", "lost"),
    [
        (lambda text: text.replace(b'name = "evening"', b"name = \xff\xfe"), 0),
        (lambda text: text.replace(b'game = "blackjack"', b'game = "blackjacl"'), 0),
        (lambda text: text.replace(b'follows = "', b'follows = "0'), 0),
        (lambda text: text.replace(b'bought = "1000"', b'bought = "1001"'), 0),
        (lambda text: bytes(text.index(b"[[move]]") - 1) + text[text.index(b"[[move]]") - 1 :], 0),
        (lambda text: text.replace(b"[end]", b"\xff\n[end]"), 0),
        (lambda text: text + b"#" * disk.MOST_BYTES, 0),
        (lambda text: b"seat = 2".join(text.rsplit(b"seat = 1", 1)), 1),
        (lambda text: b"[[m\0ve]]".join(text.rsplit(b"[[move]]", 1)), 1),
        (lambda text: text.replace(b"\nseat = 1", b"\nseat = \xff", 2).replace(b"\xff", b"1", 1), 3),
    ],
)
def test_a_partly_damaged_chapter_loses_only_what_it_must(damage, lost):
    closed_game(8)
    (entry,) = STORE.entries()
    (states, count), path = states_of(entry), entry.path / "000002.toml"
    assert (entry.chapters, count) == (2, 4)
    path.write_bytes(damage(path.read_bytes()))
    done = paizhuo("repair evening --json").json
    assert (done["name"], done["lost"], done["maybe_more"]) == ("evening", lost, False)
    assert (state_of(entry), paizhuo("check").status) == (states[-1 - lost], 0)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("fate", ["missing", "emptied", "swapped", "two emptied"])
def test_with_the_newest_chapter_gone_the_rest_are_read_and_then_played_on(game, fate):
    other, entry = save_of(game, 3, seed="other", title="other"), save_of(game, 3)
    newest, last = entry.path / "000003.toml", 1 if fate == "two emptied" else 2
    state = chapter.read(chapter.path_of(entry.path, last), games)[2]
    newest.unlink()
    if fate == "swapped":
        shutil.copy(other.path / newest.name, newest)
    for number in range(last + 1, 4) if "emptied" in fate else ():
        chapter.path_of(entry.path, number).write_bytes(b"")
    exported, rounds = paizhuo("export evening"), Rounds(entry.path, games)
    assert (exported.status, "left out. 000003.toml" in exported.out) == (0, True)
    found, problem = rounds.nearest(rounds.last, -1)
    assert (found.after, problem.path) == (state, newest)
    assert paizhuo(f"stats {game} --save evening --json").json["partial"]
    done = paizhuo("repair evening --json").json
    assert (done["maybe_more"], len(done["set_aside"])) == (
        fate != "swapped",
        0 if fate == "missing" else 3 - last,
    )
    assert (state_of(entry), paizhuo("check evening").status) == (state, 0)
    assert use(entry)


@pytest.mark.parametrize("name", ["Blackjack 2", 'it\'s $HOME; `x` "阿明"', "--json", "a\u200db"])
def test_every_report_offers_a_command_that_can_be_pasted(name):
    saved = closed_game(7, name=name)
    path = saved.folder / "000002.toml"
    path.write_bytes(path.read_bytes()[:-100])
    commands = "resume --plain", "check", "stats blackjack", "saves", f"export {saved.folder.name}"
    (offer,) = {re.search("paizhuo (repair .*)", "".join(paizhuo(each)[1:]))[1] for each in commands}
    ran = paizhuo(shlex.split(offer))
    assert (ran.status, paizhuo("resume --json").status, STORE.entries()[0].name) == (0, 0, name)
    assert ran.out.splitlines()[1:] == [
        "The save opens again at its last sound move: move 6, in round 3.",
        "At least 1 move was lost.",
        f"The damaged file is kept as {path.with_suffix('.damaged')}",
    ]


def test_a_second_repair_keeps_the_first_ones_file_and_the_name_outlasts_its_chapter():
    saved = closed_game(5)
    for name in ("once", "twice"):
        paizhuo("resume --json", "stand", "bet 1")
        STORE.rename(STORE.entries()[0], name)
        path = saved.folder / "000002.toml"
        path.write_bytes(path.read_bytes()[:200])
        assert paizhuo(f"repair {name} --json").json["name"] == name
    assert [*files(saved.folder)] == ["000001.toml", "000002.damaged", "000002.damaged-2"]


@pytest.mark.parametrize("why", ["sound", "older chapter", "newer", "newer and cut", "unreadable", "open"])
def test_what_is_not_for_repair_is_left_alone(monkeypatch, why):
    saved = closed_game(7)
    entry, path = STORE.entries()[0], saved.folder / "000002.toml"
    with closing(STORE.open(entry)) as held:
        text = path.read_bytes().replace(b"format = 2", b"format = 3" if "newer" in why else b"format = 2")
        path.write_bytes(text[:-100] if why in ("newer and cut", "open") else text)
        if why == "older chapter":
            (saved.folder / "000001.toml").write_bytes(b"")
        if why != "open":
            held.close()
        before = files(saved.folder)
        if why == "unreadable":

            def read_text(file, real=disk.read_text):
                if file == path:
                    raise Problem("unreadable", path, "EIO")
                return real(file)

            monkeypatch.setattr(disk, "read_text", read_text)
        assert paizhuo(["repair", entry.id]).status == (why not in ("sound", "older chapter"))
        assert (files(saved.folder), STORE.repairable(entry)) == (before, why == "open")
        assert ("paizhuo repair" in paizhuo("check").err) == (why == "open")


@needs_fork
@pytest.mark.parametrize("keep", [100, -100])
def test_a_repair_that_is_killed_at_any_step_is_finished_by_the_next(keep):
    saved = closed_game(7)
    entry, whole = STORE.entries()[0], files(saved.folder)
    whole["000002.toml"] = cut = whole["000002.toml"][:keep]
    states, step = set(), 0
    while put_back(saved.folder, whole) or killed_at(step, lambda: STORE.repair(entry)):
        assert (paizhuo("repair evening").status, paizhuo("check").status) == (0, 0)
        assert cut in files(saved.folder).values()
        states.add(state_of(entry))
        step += 1
    assert step > 3 and states == {state_of(entry)}


def test_a_hostile_move_is_not_parsed_again_for_each_of_its_lines(monkeypatch):
    path, parsed = closed_game(2).folder / "000001.toml", []
    path.write_text("[[move]]\na = '" + "x" * 100_000 + "\n" * 400)
    monkeypatch.setattr(
        disk, "parse", lambda text, at, real=disk.parse: parsed.append(text) or real(text, at)
    )
    assert paizhuo(["repair", path.parent.name]).status == 1
    assert sum(len(text) > 100_000 for text in parsed) < 40
