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


async def play(tab, label: str) -> bytes:
    """Presses a button, and gives the page as it was just before."""
    await tab.button(label).wait_for()
    await asyncio.sleep(0.5)
    await tab.page.evaluate("document.activeElement.blur()")
    before = await tab.page.screenshot()
    await tab.press(label)
    return before


async def pictures(browser) -> list[bytes]:
    """The waiting room, and then the turns of two of the players."""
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
        for tab, label in (ann, "Look"), (ann, "Call"), (mei, "看牌"), (mei, "加注"), (sam, "Call"):
            await play(tab, label)
        return [waiting, await play(ann, "Call"), await play(mei, "跟注")]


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
