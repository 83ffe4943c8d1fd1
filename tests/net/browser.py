"""Guests in the system's own Chromium, driven by Playwright. No browser is ever downloaded."""

import os
import re
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

from tests.net.served import PATIENCE

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
#: With PAIZHUO_TEST_ALL=1 nothing is skipped, so without Chromium the test fails.
needs_browser = pytest.mark.skipif(
    not CHROMIUM and os.environ.get("PAIZHUO_TEST_ALL") != "1",
    reason="the browser's tests need chromium on PATH",
)

PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
expect.set_options(timeout=1000 * PATIENCE)


@asynccontextmanager
async def chromium():
    assert CHROMIUM, "chromium is not on PATH"
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"]
        )
        try:
            yield browser
        finally:
            await browser.close()


class Tab:
    """A guest's page. It notes each websocket frame `heard`, each address `fetched`, and all `errors`."""

    def __init__(self, page, touch):
        self.page, self.touch = page, touch
        self.heard, self.fetched, self.errors = [], [], []
        page.set_default_timeout(1000 * PATIENCE)
        page.on("request", lambda request: self.fetched.append(request.url))
        page.on("websocket", self._listen)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type in ("error", "warning") and self.errors.append(line.text))

    def _listen(self, socket):
        self.fetched.append(socket.url)
        socket.on("framereceived", lambda frame: self.heard.append(frame))

    def button(self, label):
        """The first whose name starts with these words."""
        return self.page.get_by_role("button", name=re.compile(f"^{re.escape(label)}")).first

    async def press(self, label):
        """Waits for the button, and taps or clicks it. The same spot twice at once is a double tap."""
        await (self.button(label).tap() if self.touch else self.button(label).click())

    async def choose(self, label):
        """Waits for the button, and presses Enter on it."""
        await self.button(label).press("Enter")

    async def moves(self):
        """The labels of the game's buttons just now."""
        return await self.page.locator("#buttons button").all_text_contents()

    async def sees(self, text, where="body"):
        await expect(self.page.locator(where)).to_contain_text(text)

    async def call_me(self, name):
        if not await self.page.locator("#name").is_visible():
            await self.page.locator("[aria-controls=room]").click()
        await self.page.locator("#name").fill(name)
        await self.page.locator("#name").press("Enter")

    async def another(self, url):
        """A second tab of the same browser."""
        return await Tab(await self.page.context.new_page(), self.touch).visit(url)

    async def visit(self, url):
        """Returns when the guest is at the table, or has been turned away."""
        await self.page.goto(url)
        await (
            self.page.locator("[data-word=help]")
            .first.filter(has_text=re.compile("."))
            .wait_for(state="attached")
        )
        return self


async def new_tab(browser, device=PHONE, *, locale="en-US", motion=False):
    """In a browser profile of its own. Without `motion` the room sends no animation, which is quicker."""
    context = await browser.new_context(
        **device, locale=locale, reduced_motion="no-preference" if motion else "reduce"
    )
    return Tab(await context.new_page(), device.get("has_touch", False))


async def tab_at(browser, url, device=PHONE, **options):
    return await (await new_tab(browser, device, **options)).visit(url)
