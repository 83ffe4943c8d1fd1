"""A live table through its handles, with no screen."""

import asyncio
import threading

import pytest

from rules.duel.moves import Play
from rules.refusal import Refusal
from rules.zhajinhua.moves import Call, Deal, Fold, Look
from saves import disk
from saves.problem import Problem
from tests.store import STORE
from tests.tui.live.tables import live
from tui.live.handle import Stalled

FRIENDS = 'zhajinhua --players human:A,human:B --deck "As 2h Ks 5h Qs 9h"'


def heard(handle):
    news = []
    handle.subscribe(news.append)
    return news


async def now(handle, move):
    return await handle.play(move, handle.latest.version)


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.002)


async def test_each_seat_hears_every_move_and_only_its_own_cards():
    watcher, a, b = live(FRIENDS).one_keyboard()
    told = [heard(handle) for handle in (watcher, a, b)]
    assert [await now(a, Deal()), await now(a, Look())] == [None, None]
    assert [[update.version for update in news] for news in told] == [[1, 2]] * 3
    assert ["As" in repr(news) for news in told] == [False, True, False]
    assert (watcher.legal, b.legal) == ((), ()) and Fold() in a.legal


async def test_nobody_moves_out_of_turn_and_a_watcher_never_does():
    watcher, a, b = live(FRIENDS).one_keyboard()
    await now(a, Deal())
    assert await now(watcher, Fold()) == Refusal("watching")
    assert isinstance(await now(b, Fold()), Refusal)
    assert a.latest.version == 1


async def test_a_move_chosen_before_the_news_is_refused():
    _, a, b = live(FRIENDS).one_keyboard()
    await now(a, Deal())
    await now(a, Call())
    assert await b.play(Fold(), 1) == Refusal("stale")
    assert await b.play(Fold(), 2) is None


async def test_one_move_sent_twice_at_once_is_made_once():
    (you,) = live("blackjack --seed 1").one_keyboard()
    bet = you.legal[0].kind(10)
    assert await asyncio.gather(you.play(bet, 0), you.play(bet, 0)) == [None, Refusal("stale")]


async def test_the_other_sides_face_down_card_is_no_news():
    _, host, guest = live("duel --players human,human").one_keyboard()
    assert [await guest.play(Play("3"), 0), await host.play(Play("4"), 0)] == [None, None]
    assert await host.play(Play("1"), 1) == Refusal("stale")


async def test_a_seed_deals_the_same_duel_whether_or_not_the_bot_had_time_to_choose():
    async def shown(patient):
        (you,) = live("duel --seed same --players human,random").one_keyboard()
        for card in "123":
            if patient:
                you.shown(you.latest.version)
                await until(lambda: not you.latest.bot)
            assert await now(you, Play(card)) is None
        return you.view.rounds

    assert await shown(True) == await shown(False)


async def test_bots_wait_until_anyone_has_caught_up_and_then_for_nobody_else():
    table = live('zhajinhua --players caller,caller,human --deck "As"')
    you, slow = table.handle(3), table.handle(None)
    await now(you, Deal())
    await asyncio.sleep(0.05)
    assert you.latest.version == 1
    you.subscribe(lambda update: you.shown(update.version))
    you.shown(1)
    await until(lambda: you.legal)
    assert slow.latest.version == 3 and slow.shown_version is None


async def test_a_bots_move_that_cannot_be_saved_is_reported_and_tried_again(monkeypatch):
    (you,) = live('zhajinhua --players caller,human --deck "As"').one_keyboard()
    await now(you, Deal())
    news = heard(you)
    with monkeypatch.context() as patch:
        patch.setattr(disk, "_sync", lambda _file: (_ for _ in ()).throw(OSError(28, "full")))
        you.shown(1)
        await until(lambda: news)
    assert isinstance(news[0], Stalled) and isinstance(news[0].error, Problem) and you.latest.version == 1
    you.shown(1)
    await until(lambda: you.legal)


async def test_a_move_under_way_is_told_to_the_others_though_its_mover_gives_up(monkeypatch):
    _, a, b = live(FRIENDS).one_keyboard()
    began, go_on = threading.Event(), threading.Event()
    monkeypatch.setattr(disk, "_sync", lambda _file: (began.set(), go_on.wait(30)))
    move = asyncio.create_task(now(a, Deal()))
    await until(began.is_set)
    move.cancel()
    assert b.latest.version == 0
    go_on.set()
    await a.close()
    assert b.latest.version == 1


async def test_the_save_is_held_until_the_last_one_leaves():
    watcher, a, b = live(FRIENDS).one_keyboard()
    await now(a, Deal())
    (entry,) = STORE.entries()
    for handle in (a, watcher, b):
        with pytest.raises(Problem, match="locked"):
            STORE.open(entry)
        await handle.close()
    STORE.open(entry).close()
    assert await now(a, Look()) == Refusal("over")
