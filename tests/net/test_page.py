"""The page, in real Chromium."""

import asyncio
import json
import re
from functools import partial

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.net.browser import DESKTOP, PHONE, chromium, needs_browser, new_tab, tab_at
from tests.net.served import PATIENCE, guest, opened, served
from tui.live.company import ForSeat, Renew, Switch

pytestmark = [needs_browser, pytest.mark.asyncio(loop_scope="module")]
# Seat 1 is first to move, and holds the aces.
PAIR = 'zhajinhua --players human,human --seed 2 --deck "As {0} Ah {1} Ad {2}"'
TWO = PAIR.format("2c", "5d", "9c")
# Notes the size of all text that is drawn on a canvas, in the page's own pixels.
MEASURE_CANVAS = """
const fillText = CanvasRenderingContext2D.prototype.fillText;
window.drawn = [];
CanvasRenderingContext2D.prototype.fillText = function (...given) {
  const scale = this.getTransform().a * this.canvas.getBoundingClientRect().width / this.canvas.width;
  drawn.push(Math.round(100 * scale * this.font.match(/([\\d.]+)px/)[1]) / 100);
  fillText.apply(this, given);
};
"""
MEASURE = """() => {
  const shown = [...document.body.querySelectorAll("*")].filter((each) => each.checkVisibility());
  const boxes = (selector) =>
    shown.filter((each) => each.matches(selector)).map((each) => each.getBoundingClientRect());
  return {
    text: Math.min(...shown.map((each) => parseFloat(getComputedStyle(each).fontSize))),
    drawn: window.drawn,
    button: Math.min(...boxes("button, input").map((box) => box.height)),
    outside: boxes("#buttons button, #aside button, nav button, canvas")
      .filter((box) => Math.min(box.x, box.y, innerWidth - box.right, innerHeight - box.bottom) < -0.5)
      .length,
    width: document.documentElement.scrollWidth,
  };
}"""


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def launched():
    async with chromium() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="module")
async def browser(launched):
    yield launched
    for context in launched.contexts:
        await context.close()


async def deal(tab, other):
    await other.play("deal")
    await tab.choose("Ready")
    await tab.button("Look").wait_for()


async def tap_spot(tab, number):
    """Taps the middle of one of the felt's spots, where the room said that they are."""
    told = {name: part for frame in tab.heard for name, part in json.loads(frame).items()}
    (x, y, wide, high), box = told["spots"][number], await tab.page.locator("canvas").bounding_box()
    cell = box["width"] / told["cloth"]["columns"]
    await tab.page.touchscreen.tap(box["x"] + (x + wide / 2) * cell, box["y"] + (2 * y + high) * cell)


async def test_a_hand_by_touch_with_nothing_from_elsewhere(browser):
    async with opened(TWO) as room:
        tab = await tab_at(browser, room.url, motion=True)
        await tab.sees("the host may know the deal", "#room")
        async with guest(room.url, "Bo") as bo:
            await tab.call_me("Ann")
            await tab.sees("Bo", "#seats")
            await bo.play("deal")
            await tab.press("Ready")
            await expect(tab.page).to_have_title(re.compile("Your turn!"))
            await expect(tab.page.locator("#room")).to_be_hidden()
            await tap_spot(tab, 0)  # One's own cards.
            await tab.sees("A♠", "#description")
            await tab.press("Call")
            await expect(tab.page).to_have_title("Zha Jin Hua · Paizhuo")
            await bo.play("call")
            await tab.button("Compare").wait_for()
            await tap_spot(tab, 1)
            await tab.sees("compare with Bo?", "#status")
            await tab.press("Bo")
            assert (await bo.until(lambda table: table["view"]["winners"]))["view"]["winners"] == [1]
            assert bo.table["players"][0]["name"] == "Ann"
    place = room.url.partition("#")[0].removeprefix("http")
    assert {url.removeprefix("http").removeprefix("ws")[: len(place)] for url in tab.fetched} == {place}
    assert not any(room.url.partition("#")[2] in url.partition("#")[0] for url in tab.fetched)
    assert tab.errors == []


async def test_a_hand_by_keyboard_which_keeps_its_focus(browser):
    async with opened(TWO) as room:
        tab = await tab_at(browser, room.url, DESKTOP)
        keys, focused = tab.page.keyboard, tab.page.locator(":focus")
        async with guest(room.url, "Bo") as bo:
            await bo.play("deal")
            await keys.press("Space")
            await tab.button("Look").wait_for()
            await keys.press("l")
            await tab.sees("A♠", "#log")
            async with asyncio.timeout(PATIENCE):
                while not await tab.button("Call").evaluate("(button) => button === document.activeElement"):
                    await keys.press("Tab")
            await expect(focused).to_have_accessible_name("Call (2)")
            await keys.down("Enter")
            await tab.sees("Waiting for Bo", "#status")
            await bo.play("call")
            await expect(focused).to_have_accessible_name("Call (2)")
            await keys.down("Enter")  # It is still held, so this is no press.
            await keys.up("Enter")
            await keys.press("v")
            await tab.sees("compare with Bo?", "#status")
            await keys.press("Enter")
            assert (await bo.until(lambda table: table["view"]["winners"]))["version"] == 5
        await keys.press("?")
        await expect(tab.page.locator("#help")).to_be_visible()
        await keys.press("Escape")
        await expect(tab.page.locator("#help")).to_be_hidden()
    assert tab.errors == []


@pytest.mark.parametrize(
    "table", ["zhajinhua --players human,bold,bold,bold,bold,bold", "blackjack", "duel", "tarot"]
)
async def test_all_is_large_enough_and_within_reach(browser, table):
    async with opened(f"{table} --seed 3") as room:
        tab = await new_tab(browser)
        await tab.page.add_init_script(MEASURE_CANVAS)
        await tab.visit(room.url)
        await tab.page.locator("#buttons button").first.wait_for()
        for width, height in (390, 844), (360, 640), (844, 390):
            await tab.page.set_viewport_size({"width": width, "height": height})
            # The room has answered when the felt fills its place again, and no more than that.
            await tab.page.wait_for_function(
                """() => ["clientWidth", "clientHeight"].every((side) => {
                  const [felt, cloth] = ["felt", "cloth"].map((id) => document.getElementById(id)[side]);
                  return felt > 0.93 * cloth && felt <= cloth + 1;
                })"""
            )
            found = await tab.page.evaluate(MEASURE)
            assert min(found["text"], *found["drawn"]) >= 12
            assert found["button"] >= 44
            assert (found["outside"], found["width"]) == (0, width)
    assert tab.errors == []


async def test_each_guest_has_their_browsers_language_until_they_choose(browser):
    async with opened(TWO) as room:
        mei, wen = [await tab_at(browser, room.url, locale=tag) for tag in ("zh-CN", "zh-TW")]
        await mei.choose("准备")
        await wen.choose("準備")
        await mei.button("弃牌").wait_for()
        await expect(wen.page.locator("html")).to_have_attribute("lang", "zh-Hant")
        await mei.press("房间")
        await mei.press("English")
        await mei.sees("Hand 1", "#log")
        await mei.page.reload()
        await mei.choose("Fold")
        await wen.sees("棄牌", "#log")


async def test_names_and_chat_stay_text(browser):
    markup = "<img src=x onerror=alert(1)>[b]&amp;"
    async with opened(TWO) as room, guest(room.url, markup) as other:
        tab = await tab_at(browser, room.url, locale="zh-CN")
        await other.ask("say", text=f"<script>{markup}")
        await tab.sees(markup, "#seats")
        for place in "#log", "#said", "#notice":
            await tab.sees(f"<script>{markup}", place)
        assert await tab.page.locator("main img, main script").count() == 0
        await tab.press("聊天")
        await tab.press("打得好")
        await other.until(lambda table: table["company"]["chat"][-1]["text"] == "Well played!")
    assert tab.errors == []


async def test_a_browser_remembers_its_seats_and_its_name(browser):
    async with opened(TWO, hosted=False) as room:
        first = await tab_at(browser, room.url)
        await first.call_me("Ann")
        await first.sees("Ann you", "#seats")
        second = await first.another(room.url)
        await second.sees("Player 2 you", "#seats")
        await first.page.reload()
        await first.sees("Ann you", "#seats")
        await first.page.close()
        await second.sees("away", "#seats")
        again = await second.another(room.url)
        await again.sees("Ann you", "#seats")

        third = await second.another(room.url)
        await third.sees("The table is full")
        await third.press("Take my seat here")
        await again.sees("played from somewhere else")
        await third.sees("Ann you", "#seats")


async def test_a_guest_who_is_turned_away_is_told_why(browser):
    async with opened("zhajinhua --players human,human,human", hosted=True) as room:
        host, base = await room.room.admit(room.host_url.partition("#")[2]), room.url.partition("#")[0]
        tab = await tab_at(browser, base)
        await tab.sees("No code was given")
        await tab.page.goto(f"{base}#wrong")
        await tab.sees("That code is wrong")
        await host.ask(Switch("locked", True))
        await tab.page.goto(room.url)
        await tab.sees("The host has locked the table")
        await host.ask(Switch("locked", False))
        await tab.press("Try again")
        await tab.sees("Player 2 you", "#seats")

        await host.ask(Renew())
        await tab.page.close()
        tab = await tab.another(room.url)
        await tab.sees("Player 2 you", "#seats")
        await host.ask(ForSeat("remove", 2))
        await tab.sees("The host has ended your visit")
        watcher = await tab.another(host.latest.company.invitation.watch.url)
        await watcher.sees("1 watching", "#notes")
    await watcher.sees("The host has closed the room")


async def test_a_browser_comes_back_by_itself_after_a_kill(browser):
    async with served(f"{TWO} --name evening") as room:
        tab = await tab_at(browser, room.url)
        async with guest(room.url, "Bo") as bo:
            await deal(tab, bo)
            await tab.choose("Look")
            await tab.sees("A♠", "#log")
            room.process.kill()
    await tab.sees("The connection is lost", "#status")
    assert await tab.moves() == []
    async with served("--resume evening"):
        await tab.choose("Fold")
        await tab.sees("A♠", "#log")
        await tab.sees("folded", "#log")


async def test_a_tab_that_wakes_does_not_take_its_seat_from_a_newer_one(browser):
    async with opened(TWO) as room, guest(room.url) as other:
        old, lines, awake = await new_tab(browser), [], asyncio.Event()
        await old.page.route_web_socket("**", lambda line: lines.append(line.connect_to_server()))
        await old.visit(room.url)

        async def knock(route):
            await awake.wait()
            await route.continue_()

        await old.page.route("**/icon.svg", knock)
        await lines[0].close()
        await other.until(lambda table: table["company"]["seats"][1] == "away")
        new = await old.another(room.url)
        await new.sees("Player 2 you", "#seats")
        awake.set()
        await old.sees("played from somewhere else")
        assert len(lines) == 1


async def test_no_frame_depends_on_cards_that_the_guest_may_not_know(browser):
    async def frames(*hidden):
        async with (
            opened(PAIR.format(*hidden)) as room,
            guest(room.url, "Ann") as ann,
            guest(room.url, "Bo") as bo,
        ):
            await ann.play("deal")
            await bo.play("deal")
            await bo.until(lambda table: table["version"])
            watcher = await tab_at(browser, room.watch_url)
            await bo.until(lambda table: table["company"]["watchers"])
            tab = await tab_at(browser, ann.table["company"]["rejoin"]["url"])
            # One step at a time, or a frame might show two.
            for step, told in (
                (partial(tab.choose, "Call"), "Ann called"),
                (partial(bo.play, "look"), "Bo looked"),
                (partial(bo.play, "fold"), "Bo folded"),
                (partial(bo.ask, "say", text="Enough"), "Enough"),
            ):
                await step()
                for each in tab, watcher:
                    await each.sees(told, "#log")
            code = ann.table["company"]["rejoin"]["url"].partition("#")[2]
            return [[frame.replace(code, "") for frame in each.heard] for each in (tab, watcher)], bo.heard

    (low, low_secret), (high, high_secret) = await frames("2c", "5d", "9c"), await frames("Kc", "Kd", "Kh")
    assert '"Kc"' in json.dumps(high_secret) and '"Kc"' not in json.dumps(low_secret)
    assert low == high


async def test_with_lag_a_press_made_before_the_news_is_refused(browser):
    def delay(page_end):
        room_end, later = page_end.connect_to_server(), asyncio.get_running_loop().call_later
        room_end.on_message(lambda message: later(0.3, page_end.send, message))

    async with opened(TWO) as room:
        tab = await new_tab(browser, DESKTOP)
        await tab.page.route_web_socket("**", delay)
        await tab.visit(room.url)
        async with guest(room.url, "Bo") as bo:
            await deal(tab, bo)
            await tab.page.evaluate(
                """for (const key of "lf")
                  document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}))"""
            )
            await tab.sees("The table changed before your move arrived", "#notice")
            await tab.choose("Call")
            assert (await bo.until(lambda table: table["legal"] and table["version"]))["version"] == 3


async def test_blackjack_by_touch_where_a_double_tap_is_one_press(browser):
    async with opened('blackjack --deck "2s 9c 3d 9h 2c 2d 2h"') as room:
        tab = await tab_at(browser, room.url)
        await tab.press("+100")
        await tab.press("−1")
        await tab.press("Bet 109")
        await tab.button("Hit").wait_for()
        # The second tap lands after the first has been answered, and so would be in time.
        await tab.button("Hit").evaluate(
            """async (hit) => {
              const tap = () => new MouseEvent("click", {detail: 1, clientX: 1, clientY: 1});
              const [first, second] = [tap(), tap()];
              for (const each of [first, second]) {
                hit.dispatchEvent(new PointerEvent("pointerdown", {bubbles: true}));
                hit.dispatchEvent(each);
                while (!document.getElementById("status").textContent.includes("7"))
                  await new Promise(requestAnimationFrame);
              }
            }"""
        )
        await tab.choose("Stand")
        await tab.sees("Chips 891", "#score")
        assert len(room.room.crowd.now.view.hands[0].cards) == 3


async def test_a_client_watches_a_reading_that_is_given_from_a_phone(browser):
    async with opened("tarot --seed 1") as room:
        reader, client = await tab_at(browser, room.url), await tab_at(browser, room.watch_url, PHONE)
        await reader.press("Question")
        await reader.page.locator("textarea").fill("Shall I move to Tainan?")
        await reader.press("Done")
        await reader.sees("Shall I move to Tainan?", "#passage")
        for step in "Shuffle", "Stir clockwise", "Gather", "Cut blind", "Stack", "Turn", "All the rest":
            await reader.choose(step)
        await client.sees("The reading is complete", "#status")
        await tap_spot(client, 2)  # Each card has two spots: itself and its name.
        await client.sees("2/3", "#passage")
        await reader.choose("Next card")
        await expect(reader.page.locator("#passage")).to_have_text(
            await client.page.locator("#passage").text_content()
        )
        assert "Tainan" not in "".join(client.heard)
    assert reader.errors == client.errors == []


async def test_a_duels_cards_are_played_from_the_felt_and_from_buttons(browser):
    async with opened("duel --players human,human") as room:
        tab = await tab_at(browser, room.url)
        async with guest(room.url, "Bo") as bo:
            await tab.sees("The host's save holds all the cards", "#room")
            await tab.page.keyboard.press("Escape")
            await tab.button("Play 3").wait_for()
            await tap_spot(tab, 3)
            await tab.sees("Waiting for Bo", "#status")
            assert await bo.play("play 1") is None
            await tab.button("Play 6").wait_for()
            assert "Play 4" not in await tab.moves()
            await tab.press("Play 6")
            await tab.sees("Waiting for Bo", "#status")
            assert await bo.play("play 2") is None
            await tab.sees("6, Bo: 2", "#log")


async def test_many_asides_leave_the_log_its_room_and_a_notice_covers_no_button(browser):
    async with opened("blackjack", hosted=True) as room:
        tab = await tab_at(browser, room.host_url)
        await tab.press("Add spot")
        await tab.press("Count")
        await tab.sees("Once more for a quiz", "#notice")
        await tab.sees("Next spot", "#aside")
        log, notice, nav = [
            await tab.page.locator(each).bounding_box() for each in ("#log", "#notice", "nav")
        ]
        assert log["width"] > 180 and notice["x"] + notice["width"] <= nav["x"]
