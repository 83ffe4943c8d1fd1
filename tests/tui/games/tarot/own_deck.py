"""A reader's own deck, of pictures that are made here, and a Celtic cross that is laid with it."""

from io import BytesIO
from random import Random

from PIL import Image, ImageChops, ImageDraw

from saves import decks
from tests.tui.games.tarot.readings import keep

# The crossing card and three others are reversed.
TEN = (
    "star tower! fool high-priestess! strength ace-of-cups seven-of-cups! queen-of-pentacles "
    "three-of-swords five-of-wands!"
)
TEN_CARDS = TEN.replace("!", "").split()
HEAD, FOOT = (230, 40, 40), (40, 40, 230)


def generated(name, size=(440, 750)):
    """Patches in black outlines, under a grain like a scan's. It is red at its head and blue at its foot."""
    dice, (wide, high) = Random(name), size
    image = Image.new("RGB", size, "#f4ecd8")
    draw = ImageDraw.Draw(image)
    for _ in range(150):
        x, y, reach = dice.randrange(wide), dice.randrange(high), dice.randrange(wide // 30, wide // 5)
        draw.ellipse((x - reach, y - reach, x + reach, y + reach), tuple(dice.randbytes(3)), "black", 3)
    grain = Image.frombytes("L", (110, 188), dice.randbytes(110 * 188)).point(lambda level: level // 3)
    image = ImageChops.subtract(image, grain.resize(size).convert("RGB"))
    image.paste(HEAD, (0, 0, wide, high // 6))
    image.paste(FOOT, (0, high - high // 6, wide, high))
    return image


def use_deck(cards=TEN_CARDS, picture=generated):
    with decks.draft() as draft:
        for card in cards:
            picture(card).save(jpeg := BytesIO(), "JPEG", quality=90)
            draft.put(card, jpeg.getvalue())
        deck = draft.finish("Mine")
    decks.use(deck)
    return deck


def lay_ten():
    return keep("What now?", cards=TEN, spread="celtic")
