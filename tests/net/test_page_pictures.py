"""The host's own pictures in a guest's browser."""

import json
import re
from io import BytesIO
from math import dist

import aiohttp
from PIL import Image

from rules.tarot.deck import CARDS
from tests.net.browser import chromium, needs_browser, tab_at
from tests.net.served import guest, opened
from tests.net.test_page_door import page
from tests.tui.games.tarot.own_deck import FOOT, HEAD, generated, use_deck
from tui.net import page_pictures


async def test_a_card_that_is_face_down_has_no_address_and_is_never_read(monkeypatch):
    use_deck(CARDS, lambda card: Image.new("RGB", (6, 10), (CARDS.index(card) * 3,) * 3))
    read, open_image = set(), Image.open
    monkeypatch.setattr(Image, "open", lambda file: read.add(file.stem) or open_image(file))
    async with opened("tarot --seed 1") as room, guest(room.url) as reader, page(room.watch_url) as one:
        for move in "shuffle", "swirl clockwise", "gather", "cut", "stack", "turn", *["draw"] * 3, "reveal":
            assert await reader.play(move) is None
        while len({picture["address"] for picture in one.parts["pictures"]}) < 2:
            await one.until("pictures")
        (face,) = room.room.crowd.now.view.faces
        addresses = set(re.findall(r"picture/[\w-]+", json.dumps(one.heard)))
        async with aiohttp.ClientSession(room.url.partition("#")[0] + "page/") as session:
            replies = [await session.get(address) for address in addresses]
            photos = [await reply.read() for reply in replies if reply.content_type == "image/jpeg"]
            assert (len(replies), len(photos)) == (2, 1)  # Our own back, and the one card.
            for guess in (face.card, f"{face.card}.jpg", "0", "..%2Fdeck.toml"):
                assert (await session.get(f"picture/{guess}")).status == 404
    shown = open_image(BytesIO(photos[0]))
    assert abs(shown.getpixel((shown.width // 2, shown.height // 2))[0] - CARDS.index(face.card) * 3) <= 1
    assert read == {face.card}


def test_an_address_says_nothing_of_its_picture():
    art = (("#000000",),)
    first, second = (page_pictures.Gallery().address(art, (1, 1), "#000000") for _ in range(2))
    assert first != second


@needs_browser
async def test_a_phone_shows_the_pictures_finer_than_its_cells():
    def striped(card):
        image = generated(card, (88, 150)).resize((440, 750))
        for x in range(0, 440, 8):
            image.paste("white", (x, 125, x + 4, 625))
            image.paste("black", (x + 4, 125, x + 8, 625))
        return image

    use_deck(["star"], striped)
    async with opened("tarot --rule spread=single") as room, guest(room.url) as reader, chromium() as browser:
        tab = await tab_at(browser, room.watch_url)
        assert await reader.play("lay star reversed") is None
        # Cells have two pixels across each, too few for 55 stripes.
        await tab.page.wait_for_function(
            """() => {
              const felt = document.getElementById("felt");
              const { data } = felt.getContext("2d").getImageData(0, felt.height * 0.4, felt.width, 1);
              return data.filter((red, at) => at % 4 === 0 && red > 128 && data[at + 4] <= 128).length >= 54;
            }"""
        )
        shot = Image.open(BytesIO(await tab.page.locator("#felt").screenshot())).convert("RGB")
    column = [shot.getpixel((shot.width // 2, y)) for y in range(shot.height)]
    head, foot = (next(y for y, rgb in enumerate(column) if dist(rgb, end) < 20) for end in (HEAD, FOOT))
    assert foot < head
