"""Which picture is which card: choosing among those that claim one, and saying why the rest are left out."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from rules.tarot.deck import CARDS, MAJORS
from saves.decks import BACK
from tui.games.tarot import naming
from tui.games.tarot.deck_file_names import Clue, bare_stem, is_thumbnail
from tui.games.tarot.deck_placing import Answers, Doubt, Placing

Reason = Literal["unnamed", "reversed", "double", "size", "left-out", "broken", "format", "link", "huge"]


class Matches(NamedTuple):
    # By card, and for `BACK`, each file that claims it, the chosen one first.
    claims: dict[str, list[str]]
    skipped: dict[str, Reason]
    doubts: list[Doubt]
    # Files that were placed though their names did not quite say so.
    inferred: list[str]
    # Whether the deck looks like one of those that have Justice before Strength.
    old_order: bool

    @property
    def files(self) -> dict[str, str]:
        return {card: self.claims[card][0] for card in (*CARDS, BACK) if card in self.claims}


def match(
    clues: Sequence[Clue], pixels: Mapping[str, int], answers: Answers, alike: Callable[[str, str], bool]
) -> Matches:
    """A picture that cannot be used has 0 `pixels`. It gets no card, but keeps its place among numbers."""
    placing = Placing([clue for clue in clues if clue.shows == "face"], answers)
    cards = placing.cards | {clue.file: BACK for clue in clues if clue.shows == "back"}
    rivals = defaultdict(list)
    for clue in clues:
        if pixels[clue.file] and (card := answers.placed.get(clue.file, cards.get(clue.file))):
            rivals[card].append(clue)

    folders = Counter(clue.folder_words for each in rivals.values() for clue in each)
    strange = Counter(word for clue in clues for word in clue.strange)

    def standing(clue: Clue) -> tuple[bool, ...]:
        """How well a file fits in with the rest of the deck."""
        return (
            clue.file in answers.placed,
            any(naming.plain(text) in naming.plain(clue.file) for text in answers.prefer),
            not is_thumbnail(clue.file),
            clue.file not in placing.inferred,
            2 * folders[clue.folder_words] > max(folders.values()),
            all(strange[word] > 2 for word in clue.strange),
        )

    claims, doubts = {}, [d for d in placing.doubts if not all(file in answers.placed for file in d.files)]
    for card, each in rivals.items():
        each.sort(key=lambda clue: (len(clue.strange), -pixels[clue.file], len(clue.file), clue.file))
        each.sort(key=standing, reverse=True)
        first, *level = (clue.file for clue in each if standing(clue) == standing(each[0]))
        claims[card] = [clue.file for clue in each]
        if card != BACK and not all(
            bare_stem(file) == bare_stem(first) and alike(first, file) for file in level
        ):
            doubts.append(Doubt("double", (first, *level)))

    skipped: dict[str, Reason] = {}
    for clue in clues:
        if (card := answers.placed.get(clue.file, cards.get(clue.file))) is None:
            unplaced: Reason = "reversed" if clue.shows == "reversed" else "unnamed"
            skipped[clue.file] = "left-out" if clue.file in answers.placed else unplaced
        elif claims.get(card, [""])[0] != clue.file:
            skipped[clue.file] = "double"
    # An oracle deck has a Sun and a Moon too, and playing cards have a Queen of Clubs.
    unnamed = tuple(file for file, reason in skipped.items() if reason == "unnamed")
    if len(unnamed) >= 10 and claims.keys() - {BACK} and len(claims.keys() & {*MAJORS}) < len(MAJORS) / 2:
        doubts.append(Doubt("not-tarot", unnamed))
    return Matches(
        claims, skipped, doubts, [file for file in placing.inferred if file not in skipped], placing.old_order
    )
