"""Makes docs/screenshots/phone.png: one hand of Zha Jin Hua on three phones. It needs chromium on PATH."""

import asyncio
import base64
import os
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

from tests.net.browser import PHONE, chromium, tab_at  # noqa: E402
from tests.net.served import opened  # noqa: E402

TABLE = 'zhajinhua --players human,human,human --seed phone --deck "Qh Ks 9c Kh Kd 5d Ah 7c 2s"'
STYLE = """
body { display: flex; gap: 24px; width: fit-content; margin: 0; padding: 4px; }
img { width: 390px; padding: 14px 0; border: 8px solid #3a3e42; border-radius: 36px; background: #15171a; }
"""


async def pictures(browser) -> list[bytes]:
    """The waiting room, and then the same moment as two of the players see it."""
    async with opened(TABLE) as room:
        tabs = [await tab_at(browser, room.url, locale=tag) for tag in ("en-US", "zh-CN", "en-US")]
        ann, mei, sam = tabs
        for tab, name in zip(tabs, ("Ann", "小梅", "Sam"), strict=True):
            await tab.call_me(name)
        await ann.choose("Ready")
        await mei.choose("准备")
        await sam.page.locator("#seats .ready").nth(1).wait_for()
        waiting = await sam.page.screenshot()
        await sam.choose("Ready")
        labels = {ann: ("Look", "Call"), mei: ("看牌", "加注"), sam: ("Call",)}
        waits = {asyncio.create_task(tab.button(labels[tab][0]).wait_for()): tab for tab in tabs}
        done, others = await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        for wait in others:
            wait.cancel()
        first = tabs.index(waits[done.pop()])
        order = tabs[first:] + tabs[:first]
        for tab in order + order[: order.index(ann)]:
            for label in labels[tab]:
                await tab.choose(label)
                await asyncio.sleep(0.3)
            labels[tab] = labels[tab][-1:] if tab is not mei else ("跟注",)
        await ann.button("Compare").wait_for()
        for tab in tabs:
            await tab.page.evaluate("document.activeElement.blur()")
        await asyncio.sleep(0.5)
        return [waiting, await ann.page.screenshot(), await mei.page.screenshot()]


async def main() -> None:
    async with chromium() as browser:
        shots = [base64.b64encode(shot).decode() for shot in await pictures(browser)]
        page = await browser.new_page(device_scale_factor=PHONE["device_scale_factor"] * 0.75)
        images = "".join(f'<img src="data:image/png;base64,{shot}">' for shot in shots)
        await page.set_content(f"<!doctype html><style>{STYLE}</style>{images}")
        await page.locator("body").screenshot(path=ROOT / "docs/screenshots/phone.png", omit_background=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["PAIZHUO_HOME"] = home
        asyncio.run(main())
