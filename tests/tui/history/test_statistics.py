"""Statistics against an independent count, made from the TOML files with none of the project's code."""

import asyncio
import shutil
import threading
from collections import Counter
from datetime import timedelta

import pytest
import tomli

from saves import clock, paths
from saves.projections import stats as projections
from tests.store import STORE
from tests.tui.driving import at, card_room, paizhuo
from tests.tui.played import random_save
from tui.games.catalogue import GAMES
from tui.widgets.chips_plot import thinned


def stored(entries, kind):
    chapters = (tomli.loads(path.read_text("utf-8")) for e in entries for path in sorted(e.path.iterdir()))
    events = (event for chapter in chapters for move in chapter["move"] for event in move["events"])
    return [event for event in events if event["event"] == kind]


def two_saves_and_a_practice_table(game, moves, **how):
    random_save(game, 20, seed="practice", practice=True, **how)
    return [random_save(game, moves, seed=seed, **how)[0] for seed in ("one", "two")]


def stats(game):
    figures = paizhuo(f"stats {game} --json").json
    assert paizhuo(f"stats {game} --json").json == figures
    shutil.rmtree(paths.cache())
    assert paizhuo(f"stats {game} --json").json == figures
    return figures


def test_blackjack():
    entries = two_saves_and_a_practice_table("blackjack", 60, decks=1, chips=200)
    figures, ends = stats("blackjack"), stored(entries, "round-ended")
    assert (figures["saves"], figures["rounds"]) == (2, len(ends))
    assert figures["net"] == sum(float(end["net"]) for end in ends)
    assert +Counter(figures["hands"]) == Counter(hand["outcome"] for hand in stored(entries, "hand-settled"))
    assert figures["restarts"] == len(stored(entries, "restarted"))
    assert figures["house"] + figures["mistakes"] + figures["luck"] == pytest.approx(figures["net"])
    assert figures["mistakes"] < 0 < figures["accuracy"] < 1


def test_accuracy_and_the_cost_of_a_known_mistake():
    paizhuo(
        'play blackjack --json --name x --deck "Ts 8c Td 9h Ks 8d Qd 9s"', "bet 100", "stand", "bet 10", "hit"
    )
    figures = paizhuo("stats blackjack --save x --json").json
    # Twenty against an 8 is worth 0.79 standing and -0.85 hitting (Eric Farmer's analyser, six decks).
    assert (figures["accuracy"], figures["mistakes"]) == (0.5, pytest.approx(-16.4, abs=0.1))
    second_round = paizhuo('odds blackjack --seen "T 8 T 9" --json').json["house_edge"]
    assert figures["house"] == pytest.approx(-100 * 0.0033 - 10 * second_round / 100, abs=0.005)
    assert figures["luck_range"] == pytest.approx(1.96 * (0.9 * (100**2 + 10**2)) ** 0.5, abs=0.01)


def test_a_round_in_play_adds_nothing_to_luck():
    def split():
        figures = paizhuo("stats blackjack --save x --json").json
        return [figures[part] for part in ("net", "house", "mistakes", "luck")]

    paizhuo('play blackjack --json --name x --deck "Ts 8c Td 9h Ts 6d 3d 9s 2c"', "bet 10", "stand")
    before = split()
    paizhuo("resume x --json", "bet 900", "hit")
    assert split() == before
    paizhuo("resume x --json", "stand")
    assert split()[2] < -50


def test_zha_jin_hua():
    entries = two_saves_and_a_practice_table("zhajinhua", 150, players="human bold novice")
    figures, ends = stats("zhajinhua"), stored(entries, "hand-ended")
    assert (figures["hands"], figures["won"]) == (len(ends), sum(1 in end["winners"] for end in ends))
    assert figures["blind"]["net"] == sum(end["net"][0] for end in ends if 1 in end["blind"])
    assert figures["seen"]["net"] == sum(end["net"][0] for end in ends if 1 not in end["blind"])
    # With one winner, what passed between two players is the loser's loss.
    assert all(len(end["winners"]) == 1 for end in ends)
    for seat, opponent in zip((2, 3), figures["opponents"], strict=True):
        took = sum(-end["net"][seat - 1] for end in ends if end["winners"] == [1])
        assert opponent["net"] == took + sum(end["net"][0] for end in ends if end["winners"] == [seat])


def test_duel():
    entries = [random_save("duel", 90, seed=bot, players=f"human {bot}")[0] for bot in ("greedy", "random")]
    for entry, opponent in zip(entries, stats("duel")["opponents"], strict=True):
        # Seat 1 hosts the first match, and every other one after it.
        outcomes = Counter(
            "drawn"
            if end["winner"] == "nobody"
            else "won"
            if end["winner"] == ("host", "guest")[n % 2]
            else "lost"
            for n, end in enumerate(stored([entry], "match-ended"))
        )
        assert outcomes == +Counter({key: opponent[key] for key in ("won", "drawn", "lost")})


def test_tarot():
    for rules in ("deck=major --rule spread=celtic", "spread=three", "spread=cross"):
        paizhuo(f"play tarot --json --rule {rules}", "auto", "note again")
    shown = stored(STORE.entries(), "revealed")
    paizhuo("play tarot --json", "shuffle")
    figures = stats("tarot")
    assert figures["readings"] == 3
    assert {card["card"]: card["count"] for card in figures["cards"]} == Counter(
        each["card"] for each in shown
    )
    assert figures["suits"]["cups"]["expected"] == pytest.approx(8 * 14 / 78, abs=1e-3)
    assert figures["suits"]["major"]["expected"] == pytest.approx(10 + 8 * 22 / 78, abs=1e-3)
    assert figures["reversed"] == {"count": sum(each["reversed"] for each in shown), "expected": 9}


def test_a_copied_save_counts_once():
    entry, _ = random_save("duel", 60)
    before = paizhuo("stats duel --json").json["matches"]
    shutil.copytree(entry.path, entry.path.with_name("copy"))
    assert paizhuo("stats duel --json").json["matches"] == before > 0


def test_saves_played_at_the_same_moment_are_no_copies(still_clock):
    entries = [random_save("duel", 30, seed=seed)[0] for seed in ("one", "two")]
    assert paizhuo("stats duel --json").json["matches"] == len(stored(entries, "match-ended"))


async def test_a_damaged_practice_table_has_statistics_but_stays_out_of_the_lifetime_count():
    entry, _ = random_save("duel", practice=True)
    newest = max(entry.path.iterdir())
    newest.write_bytes(newest.read_bytes()[:900])
    assert paizhuo("stats duel --json").json["matches"] == 0
    async with at(card_room()) as you:
        await you.press("@saves enter t")
        assert "Partial" in you.sees and "All matches" in you.sees


async def test_every_person_at_a_shared_table_is_counted():
    random_save("duel", 30, seed="alone")
    alone = paizhuo("stats duel --json").json
    assert "people" not in alone
    random_save("duel", 40, players="human:Mei human:Jun")
    people = {person["name"]: person for person in paizhuo("stats duel --json").json["people"]}
    assert people["You"]["matches"] == alone["matches"]
    assert people["Mei"]["matches"] == people["Jun"]["matches"] > 0
    assert (people["Mei"]["won"], people["Mei"]["lost"]) == (people["Jun"]["lost"], people["Jun"]["won"])
    assert "— Jun —" in paizhuo("stats duel").out
    async with at(card_room()) as you:
        await you.press("@saves enter t")
        assert "Mei" in you.sees.splitlines()[-2]
        await you.press("p")
        assert "Jun" in you.sees.splitlines()[-2]


def test_a_damaged_chapter_makes_the_figures_partial():
    entry, _ = random_save("duel")
    (entry.path / "000001.toml").write_text("")
    ran = paizhuo("stats duel --json")
    assert ran.json["partial"] and ran.json["matches"] > 0 and "000001.toml" in ran.err


def test_a_count_that_is_stopped_goes_on_from_there():
    entry, _ = random_save("blackjack", 130)
    whole = projections.StatsProjection([entry], STORE.games).pending
    steps = projections.StatsProjection([entry], STORE.games).update()
    next(steps)
    steps.close()
    assert projections.StatsProjection([entry], STORE.games).pending == whole - 1 > 0


def test_a_long_history_is_not_graded_unless_asked(monkeypatch):
    random_save("duel", 30)
    monkeypatch.setattr("tui.cli.stats.MOST_GRADED_UNASKED", 0)
    assert paizhuo("stats duel --json").json["accuracy"] is None
    assert paizhuo("stats duel --json --grade").json == paizhuo("stats duel --json").json


async def test_grading_never_holds_up_the_other_figures(monkeypatch):
    random_save("duel", 60)
    release, real = threading.Event(), projections.grade_chapter
    monkeypatch.setattr(projections, "grade_chapter", lambda *args: release.wait(30) and real(*args))
    async with at(card_room()) as you:
        await you.press("@statistics")
        you.strike("enter")
        async with asyncio.timeout(20):
            while "All matches" not in you.sees or "Grading your moves" not in you.sees:
                await you.pilot.pause(0.01)
        assert "Accuracy" not in you.sees
        release.set()
        await you.settle()
        assert "Accuracy" in you.sees


@pytest.mark.parametrize("game", GAMES)
def test_a_game_with_no_saves(game):
    assert "nothing to count" in paizhuo(f"stats {game}").out
    assert paizhuo(f"stats {game} --json").json["saves"] == 0


def test_a_thinned_chart_keeps_its_ends_and_its_extremes():
    values = [0.0] * 100_000
    values[777], values[50_001], values[-1] = 9, -9, 1
    points = thinned(values)
    assert len(points) < 700 and {(0, 0), (777, 9), (50_001, -9), (99_999, 1)} <= set(points)


@pytest.mark.parametrize("game", ["blackjack", "zhajinhua"])
def test_the_deal_of_the_day_is_the_same_all_day_and_counts_once(game, still_clock, monkeypatch):
    def play(name):
        moves = ("bet 1", "decline", "stand", "deal", "look", "fold")
        return paizhuo(f"play {game} --daily --json --name {name}", *moves).out, STORE.find(name).practice

    first, practice = play("first")
    assert not practice
    STORE.delete(STORE.find("first"))
    assert play("second") == (first, True)
    monkeypatch.setattr(clock, "now", lambda: still_clock + timedelta(days=1))
    tomorrow, practice = play("third")
    assert tomorrow != first and not practice
    assert paizhuo(f"play {game} --daily --json --seed mine").status == 2
