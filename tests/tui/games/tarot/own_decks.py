"""Decks for a test to add, whose pictures are plain colours."""

import io
import zipfile

from PIL import Image

from saves import decks, paths

RED, GREEN, BLUE = (200, 30, 30), (30, 200, 30), (30, 30, 200)


def picture(colour=RED, size=(20, 34), kind="PNG", mode="RGB", **options):
    return encoded(Image.new(mode, size, colour), kind, **options)


def encoded(image, kind="PNG", **options):
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def folder(path, files):
    """`files` are names with their bytes or text, or only names."""
    for name in files:
        data = files[name] if isinstance(files, dict) else picture()
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return str(path)


def zipped(path, files, encoding=None):
    """With an encoding, the names are written in it and not marked, as Windows and macOS do."""

    class Unmarked(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(encoding), self.flag_bits

    with zipfile.ZipFile(path, "w") as archive:
        for name in files:
            data = files[name] if isinstance(files, dict) else picture()
            archive.writestr(Unmarked(name) if encoding else name, data)
    return str(path)


def stored(card):
    """The one deck's picture of a card."""
    (deck,) = decks.stored()
    with Image.open(deck.picture(card)) as image:
        return image.copy()


def near(pixel, colour):
    return max(abs(a - b) for a, b in zip(pixel, colour, strict=True)) < 12


def on_disk():
    return [path for path in paths.data().rglob("*") if "deck" in str(path.relative_to(paths.data()))]
