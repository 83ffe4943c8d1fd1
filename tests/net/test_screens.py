"""The host's and the guests' full screens, in a room."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from tests.net.served import PATIENCE, guest, opened, reopened
from tests.tui.driving import at, card_room
from tui.games.catalogue import GAMES
from tui.net.client import join
from tui.screens.company import CompanyPage

TWO = "zhajinhua --players human,human --seed 1"


@asynccontextmanager
async def sitting(url, name="", language="en"):
    async with at(app := card_room(language=language)) as you:
        handle = await join(app.profile.games, url, name, patient=True)
        app.call_later(app.join, [handle])
        await until(you, lambda: len(app.screen_stack) > 1)
        yield you


async def until(you, wanted):
    """Until these words are on the screen, or this function is true."""
    async with asyncio.timeout(PATIENCE):
        while not (wanted() if callable(wanted) else wanted in " ".join(you.sees.split())):
            await asyncio.sleep(0.005)
    await you.settle()


async def test_the_waiting_room_says_who_is_ready_and_gives_way_to_the_first_hand():
    async with opened(TWO, hosted=True) as room, sitting(room.host_url, "Mei") as mei:
        assert room.url in mei.sees and room.ssh in mei.sees and "▀" in mei.sees
        await until(mei, "2 empty")
        async with guest(room.url, "[/]<b>") as jun:
            await until(mei, "2 [/]<b> here")
            await jun.play("deal")
            await until(mei, "2 [/]<b> ready")
            await mei.press("enter")
            await until(mei, "Hand 1")
            assert not isinstance(mei.screen, CompanyPage)
        await mei.press("y")
        await until(mei, "2 [/]<b> away")


async def test_the_felt_calls_no_seat_ready_that_is_not():
    async with opened(TWO, hosted=True) as room, sitting(room.host_url) as mei:
        await mei.press("escape")
        assert "Empty" in mei.sees and mei.sees.count("Ready") == 1  # The button.


async def test_a_guest_sees_no_invitation_but_their_own_way_back():
    async with opened(TWO, hosted=True) as room, sitting(room.url, "Jun") as jun:
        assert room.url not in jun.sees and "Lock" not in jun.sees
        assert jun.screen.company.rejoin.url in jun.sees


async def test_the_host_locks_the_table_and_allows_the_coach():
    async with opened(TWO, hosted=True) as room, sitting(room.host_url) as mei:
        await mei.press("escape")
        assert "g Coach" not in mei.sees
        await mei.press("y @locked enter @coach enter escape")
        await until(mei, "g Coach")
        async with guest(room.url) as late:
            assert late.heard[0]["refused"] == "table-locked"


async def test_the_host_gives_a_seat_back_and_then_removes_its_guest():
    async with opened(TWO, hosted=True) as room, sitting(room.host_url) as mei:
        async with guest(room.url, "Jun"):
            await until(mei, "Jun")
        await mei.press("@seat-2 enter g")
        await until(mei, "Only for Jun")
        async with guest(next(word for word in mei.sees.split() if word.startswith("http"))) as jun:
            assert jun.table["seat"] == 2
            await mei.press("enter r")
            await jun.until(lambda table: table["company"]["ended"] == "removed")
        await until(mei, "2 empty")
        assert room.url not in mei.sees


async def test_a_phrase_is_read_in_each_guests_language_and_typed_words_as_they_are():
    async with (
        opened("duel --players human,human") as room,
        sitting(room.url, "Mei", "zh-Hans") as mei,
        guest(room.url, "Jun") as jun,
    ):
        await jun.ask("say", text="Well played!")
        await until(mei, "Jun：“打得好！”")
        await mei.press("t [ / ] 3 enter")
        table = await jun.until(lambda table: len(table["company"]["chat"]) == 2)
        assert table["company"]["chat"][1]["text"] == "[/]3" and table["version"] == 0


async def test_the_bell_rings_once_when_the_turn_comes():
    async with opened(TWO) as room, guest(room.url) as jun, sitting(room.url) as mei:
        rung = []
        mei.app.bell = lambda: rung.append(True)
        await mei.press("enter")
        await jun.play("deal")
        await jun.until(lambda table: table["version"])
        if not jun.table["legal"]:
            await until(mei, "Your move")
            await mei.press("c")
            rung.clear()
        await jun.play("call")
        await until(mei, "Your move")
        await mei.press("l")
        await until(mei, "2 looked")
        assert rung == [True]


async def test_a_guest_is_told_that_the_room_has_closed_and_is_back_in_the_lobby():
    async with opened(TWO) as room, sitting(room.url) as jun:
        await room.room.close()
        await until(jun, "The host has closed the room")
        await jun.press("enter")
        await until(jun, "New game")


async def test_a_watcher_of_blackjack_is_not_told_that_the_hand_is_theirs():
    async with (
        opened('blackjack --deck "Ts 9c Td 9h"') as room,
        guest(room.url, "Mei") as mei,
        sitting(room.watch_url) as you,
    ):
        await mei.play("bet 10")
        await mei.play("stand")
        await until(you, "Mei wins 10.")
        assert "You" not in you.sees


async def test_a_link_is_pasted_in_the_lobby():
    async with opened(TWO) as room, at(card_room()) as you:
        await you.press("@friends enter")
        await until(you, "Blackjack to play")
        await you.press("@join enter")
        await you.type(f"Come! {room.url}\n")
        await until(you, "Your way back")


async def test_continue_opens_the_room_again_and_a_guests_link_still_leads_to_their_seat():
    async with at(card_room()) as you:
        await you.press("@friends enter @duel enter enter c")
        await until(you, "To play")
        async with guest(you.screen.company.invitation.play.url, "Jun") as jun:
            await jun.play("play 3")
            way_back = jun.table["company"]["rejoin"]["url"]
            await until(you, "It is your turn")
            await you.press("escape escape q")
            await jun.until(lambda table: table["company"]["ended"] == "closed")
        await until(you, "Continue")
        await you.press("@play enter enter")
        await until(you, "To play")
        async with guest(way_back) as jun:
            assert (jun.table["seat"], jun.table["version"]) == (2, 1)


async def test_a_reader_who_is_a_guest_writes_notes_that_no_watcher_gets_and_cannot_export():
    async with opened("tarot --seed 1") as room, guest(room.watch_url) as client, sitting(room.url) as you:
        await you.press("a")
        await until(you, "n Notes")
        assert "Export" not in you.sees and "New reading" not in you.sees
        await you.press("n z z z escape")
        await until(you, "Your note: zzz")
        await client.until(lambda table: table["version"] == you.screen.sitting.update().version)
        assert "zzz" not in str(client.heard)


async def test_the_rooms_page_stays_under_the_hosts_keys_and_shows_the_turn_and_its_clock():
    async with (
        opened("duel --players human,human", hosted=True, clock=600) as room,
        sitting(room.host_url) as mei,
        guest(room.url, "Jun") as jun,
    ):
        assert jun.table["company"]["clock"] is None
        await jun.play("play 3")
        await until(mei, "It is your turn")
        assert isinstance(mei.screen, CompanyPage) and mei.lines[-2].rstrip().endswith(" s")


async def test_a_duellist_is_told_the_terms_and_chat_hides_no_turn():
    async with opened("duel --players human,human") as room, sitting(room.url) as mei, guest(room.url) as jun:
        assert "The host's save" in mei.sees and "Press y" in mei.sees
        await jun.ask("say", text="Hurry")
        await until(mei, "Hurry")
        assert "Pick a card" in mei.lines[-3] or "press your card" in mei.lines[-3]


async def test_a_removed_players_name_and_cards_pass_to_nobody():
    table = 'zhajinhua --players human,human --deck "As 2h Ks 3h Qs 9h"'
    async with opened(table, hosted=True) as room, guest(room.host_url) as host:
        async with guest(room.url, "Grandma") as grandma:
            for one, move in ((host, "deal"), (grandma, "deal"), (host, "call"), (grandma, "look")):
                assert await one.play(move) is None
            await host.until(lambda table: table["version"] == 3)
            assert await host.ask("play", move="call", version=3) == "not-now"
            assert host.heard[-1]["values"] == [] and "9h" in str(grandma.heard)
            assert await host.ask("for-seat", what="remove", seat=2) is None
        async with guest(host.table["company"]["invitation"]["play"]["url"]) as newcomer:
            assert newcomer.table["seat"] == 2
            assert "9h" not in str(newcomer.table["events"]) + str(newcomer.table["view"])
            await host.play("fold")
            await newcomer.until(lambda table: table["players"][1] == {"kind": "human"})
            assert "9h" not in str(newcomer.heard)


async def test_join_finds_its_seat_again_through_a_renewed_invitation():
    async with (
        opened("zhajinhua --players human,human,human", hosted=True) as room,
        guest(room.host_url) as host,
    ):
        await (await join(GAMES, room.url, "Ming")).close()
        await host.until(lambda table: table["company"]["seats"][1] == "away")
        await host.ask("renew")
        again = await join(GAMES, host.table["company"]["invitation"]["play"]["url"], "Ming")
        await again.close()
        assert again.seat == 2


async def test_a_bots_win_stays_its_own_when_a_guest_takes_its_seat():
    table = 'zhajinhua --players human,human --deck "2s Ah 3d As 7c Ad" --seed 1'
    async with opened(table, hosted=True) as room, sitting(room.host_url, "Mei") as mei:
        await mei.press("@move-on enter")
        await until(mei, "Your move")
        bot = mei.screen.sitting.seating.name(2)
        async with guest(room.url, "Jun") as jun:
            await mei.press("f")
            await until(mei, lambda: mei.screen.sitting.seating.name(2) == "Jun")
            log = [row.text for row in mei.screen.sitting.log]
            assert log[-4].startswith(f"{bot} took") and log[-2].startswith(f"{bot} left the table")
            await jun.play("deal")
            await mei.press("space")
            await until(mei, "2 Jun")


async def test_a_guest_waits_at_a_closed_room_with_no_keys_on_offer_and_is_back_when_it_opens():
    async with AsyncExitStack() as window:
        async with opened(f"{TWO} --name x") as room, guest(room.url) as mei:
            jun = await window.enter_async_context(sitting(room.url, "Jun"))
            await jun.press("enter")
            await mei.play("deal")
            await until(jun, "Hand 1")
        for _twice in range(2):
            await until(jun, "This window keeps trying")
            assert not "".join(jun.lines[-3:]).strip()
            async with reopened("x") as room:
                await until(jun, "t Chat")
                assert "closed" not in jun.sees and room.room.crowd.present == {2}


async def test_a_waiting_guest_whose_seat_has_gone_is_told_so():
    async with AsyncExitStack() as window:
        async with opened(TWO) as room:
            jun = await window.enter_async_context(sitting(room.url))
        await until(jun, "This window keeps trying")
        async with opened(TWO, port=room.room.guests.record.doors.port):
            await until(jun, "Ask for a new link")
            assert "keeps trying" not in jun.sees


@pytest.mark.parametrize("table", [TWO, "blackjack", "duel --players human,human", "tarot"])
async def test_no_key_of_the_table_closes_the_room_after_one_escape_too_many(table):
    async with opened(table, hosted=True) as room, sitting(room.host_url) as mei:
        await mei.press("escape")
        meant = {key for action in mei.screen.foot.actions for key in action.keys.split()}
        await mei.press("escape y")
        assert "Close the room?" in mei.sees
        yes = mei.screen.foot.actions[0].key
        assert "y" in meant and yes not in meant
        await mei.press(yes)
        await until(mei, "New game")
