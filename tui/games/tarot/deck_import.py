"""One deck on its way in: its pictures, the matches so far, and at last its copy among the reader's decks."""

from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any

from PIL import Image

from rules.names import LONGEST_NAME, bad_name, tidy
from saves import decks
from saves.decks import BACK, Deck
from tui.games.tarot import _, deck_file_names, deck_images, deck_manifest
from tui.games.tarot.deck_images import MOST_PIXELS, Broken
from tui.games.tarot.deck_matching import Matches, Reason, match
from tui.games.tarot.deck_placing import Answers, natural
from tui.games.tarot.deck_source import NotAFile, Refused, Source, shown
from tui.games.tarot.deck_words import OURS, few, reason
from tui.text import messages
from tui.text.layout import safe

_PICTURES = {".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".avif"}
_OTHER_PICTURES = {".svg", ".heic", ".heif", ".psd", ".pdf", ".eps", ".ai", ".jxl", ".dng", ".xcf"}
_PREVIEW_SIDE = 160


class DeckImport:
    """Raises `Refused` for what cannot be a deck. Nothing is written before `add`."""

    def __init__(self, path: Path, answers: Answers) -> None:
        self._source, self.answers = Source(path), answers
        self.name, self.credit = (path.resolve().name if path.is_dir() else path.stem), ""
        # Pictures that cannot be used, those that have been decoded, and small copies of those.
        self.faults: dict[str, Reason] = {}
        self._jpegs: dict[str, bytes] = {}
        self.previews: dict[str, Image.Image] = {}
        # Quarter turns clockwise, for scans that do not stand upright.
        self.turns = Counter[str]()
        try:
            names = self._names()
            self.name = tidy(safe(self.name))[:LONGEST_NAME]
            self._pixels = {file: self._measure(file) for file in names}
            self._sizes = self._group_sizes(names)
            self._read = names
            self._rematch()
            self._refuse_huge_cards()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._source.close()

    @property
    def files(self) -> list[str]:
        return list(self._read)

    def answer(self, **answers: Any) -> None:
        """Changes some of the `Answers`."""
        self.answers = self.answers._replace(**answers)
        self._rematch()

    def turn(self, file: str, quarters: int = 1) -> None:
        if quarters % 4:
            self.turns[file] = (self.turns[file] + quarters) % 4
            self.previews[file] = self.previews[file].rotate(-90 * quarters, expand=True)
            self._jpegs.pop(file, None)

    def turn_like(self, model: str) -> None:
        """Turns as that one was turned each picture that came as it did, lying or standing."""

        def came_lying(file: str) -> bool:
            wide, high = self.previews[file].size
            return high > wide if self.turns[file] % 2 else wide > high

        for file in self.previews:
            if came_lying(file) == came_lying(model):
                self.turn(file, self.turns[model] - self.turns[file])

    def _rematch(self) -> None:
        pixels = {file: 0 if file in self.faults else count for file, count in self._pixels.items()}
        best = [
            max(sizes, key=lambda file: (file in self.answers.placed, pixels[file])) for sizes in self._sizes
        ]
        self._clues = deck_file_names.clues({file: self._read[file] for file in best})
        found = match(self._clues, pixels, self.answers, self._alike)
        # A picture in a format that we cannot read is no loss, if the deck has it in another.
        faults = {file: why for file, why in self.faults.items() if file in best or why != "format"}
        skipped = found.skipped | faults
        self.matches: Matches = found._replace(
            skipped={file: skipped[file] for file in self._read if file in skipped}
        )

    def decode(self, *, spare: bool = False, wanted: Callable[[], bool] = lambda: True) -> None:
        """Reads each chosen picture to its end, and with `spare` the others too. A broken one gives way."""
        while True:
            needed = [*self.matches.files.values(), *(self.matches.skipped if spare else ())]
            if not (
                files := [file for file in needed if file not in self.previews and file not in self.faults]
            ):
                return
            for file in files:
                if not wanted():
                    return
                self._decode(file, keep=file not in self.matches.skipped)
            self._rematch()

    def objection(self, name: str) -> str | None:
        if refusal := bad_name(name):
            return messages.refused(refusal)
        taken = decks.name_key(name) == OURS or decks.named(name)
        return _("There is already a deck named “{name}”.").format(name=tidy(name)) if taken else None

    def add(self) -> Deck:
        self.decode()
        if not self.matches.files.keys() - {BACK}:
            skipped = (f"{file} ({reason(why)})" for file, why in self.matches.skipped.items())
            raise Refused(
                _("No picture here could be used for a card: {files}").format(files=few(skipped, cells=200))
            )
        if objection := self.objection(self.name):
            raise Refused(objection)
        with decks.draft() as draft:
            for card, file in self.matches.files.items():
                if file not in self._jpegs:
                    self._decode(file, keep=True)
                if file not in self._jpegs:
                    raise Refused(_("“{file}” can no longer be read.").format(file=shown(file)))
                draft.put(card, self._jpegs[file])
            return draft.finish(self.name, self.credit)

    def _names(self) -> dict[str, str]:
        """For each picture, the name that says what it shows: by the manifest, or else its own."""
        files = self._source.files
        pictures = [
            file for file in sorted(files, key=natural) if _suffix(file) in _PICTURES | _OTHER_PICTURES
        ]
        roots = [
            file.removesuffix(deck_manifest.FILE)
            for file in files
            if PurePosixPath(file).name == deck_manifest.FILE
        ]
        roots = [""] if "" in roots else roots
        if len(roots) > 1:
            text = _("There are several decks here. Add the folder of one: {choices}.")
            raise Refused(
                text.format(choices=", ".join(shown(root.rstrip("/")) for root in sorted(roots)[:10]))
            )
        labels: dict[str, str] = {}
        if roots:
            name, self.credit, labels = deck_manifest.read(files, roots[0])
            self.name, pictures = name or self.name, [file for file in pictures if file.startswith(roots[0])]
        if not pictures:
            raise Refused(_("There are no pictures in “{path}”.").format(path=shown(self._source.path)))
        if {*labels.values()} - {BACK}:
            return {file: labels.get(file, "") for file in pictures}
        return {file: file for file in pictures}

    def _measure(self, file: str) -> int:
        try:
            count = deck_images.pixels(self._source.files[file])
        except Broken as broken:
            linked, unknown = isinstance(broken.__cause__, NotAFile), _suffix(file) in _OTHER_PICTURES
            self.faults[file] = "link" if linked else "format" if unknown else "broken"
            return 0
        if count > MOST_PIXELS:
            self.faults[file] = "huge"
        return count

    def _group_sizes(self, names: dict[str, str]) -> list[list[str]]:
        """Each picture's files. `fool.png` and `fool.jpg` are one only if most cards come in both."""
        groups = defaultdict(list)
        for file in names:
            groups[deck_file_names.without_size(file)].append(file)
        in_formats = 2 * sum(len({*map(_suffix, files)}) > 1 for files in groups.values()) > len(groups)
        sizes = []
        for files in groups.values():
            stems = Counter(file.rpartition(".")[0].casefold() for file in files if file not in self.faults)
            sizes += (
                [files] if in_formats or max(stems.values(), default=0) < 2 else [[file] for file in files]
            )
        return sizes

    def _refuse_huge_cards(self) -> None:
        """A huge poster beside the cards is only left out."""
        if "huge" in self.faults.values():
            as_if_usable = match(self._clues, defaultdict(lambda: 1), self.answers, lambda *_files: True)
            for file in as_if_usable.files.values():
                if self.faults.get(file) == "huge":
                    text = _("“{file}” has more than 50 megapixels. Scale it down, or leave it out.")
                    raise Refused(text.format(file=shown(file)))

    def _decode(self, file: str, *, keep: bool) -> None:
        try:
            image = deck_images.upright(
                self._source.files[file], deck_images.LONGEST_SIDE if keep else _PREVIEW_SIDE
            )
        except Broken:
            self.faults[file] = "broken"
            return
        image = image.rotate(-90 * self.turns[file], expand=True)
        if keep:
            self._jpegs[file] = deck_images.jpeg(image)
        image.thumbnail((_PREVIEW_SIDE, _PREVIEW_SIDE))
        self.previews[file] = image

    def _alike(self, *files: str) -> bool:
        for file in {*files} - self.previews.keys() - self.faults.keys():
            self._decode(file, keep=False)
        pair = [self.previews[file] for file in files if file in self.previews]
        return len(pair) < 2 or deck_images.alike(*pair)


def _suffix(file: str) -> str:
    return PurePosixPath(file).suffix.lower()
