import subprocess
import sys

import pytest

from saves import decks, paths
from saves.problem import Problem


def added(name, *cards):
    with decks.draft() as draft:
        for card in cards:
            draft.put(card, card.encode())
        return draft.finish(name, "Drawn by me")


def left_in_decks():
    return [*paths.data().glob("decks/*"), *paths.data().glob("locks/deck*")]


def test_a_deck_is_kept_chosen_and_removed():
    assert decks.chosen() is None
    deck = added("Ｍy deck", "fool", decks.BACK)
    assert (decks.stored(), decks.named("my DECK"), decks.chosen()) == ([deck], deck, None)
    decks.use(deck)
    assert decks.chosen() == deck and deck.credit == "Drawn by me"
    assert deck.picture("fool").read_bytes() == b"fool" and deck.picture("star") is None
    decks.remove(deck)
    assert decks.chosen() is None and not left_in_decks()


def test_removing_another_deck_keeps_the_choice():
    one, two = added("one", "fool"), added("two", "fool")
    decks.use(one)
    decks.remove(two)
    assert decks.chosen() == one


def test_a_name_is_taken_only_once():
    deck = added("one", "fool")
    with pytest.raises(Problem):
        added("ONE", "star")
    assert left_in_decks() == [deck.folder]


def test_a_damaged_deck_keeps_its_pictures_and_can_be_removed():
    decks.use(deck := added("一", "fool"))
    whole = (file := deck.folder / "deck.toml").read_bytes()
    for data in (*(whole[:length] for length in range(len(whole))), b"name = 3", b'name = "\\u001b "'):
        file.write_bytes(data)
        (damaged,) = decks.stored()
        assert damaged == decks.chosen() and damaged.name in ("一", deck.folder.name)
        assert damaged.pictures == {"fool"}
    decks.remove(damaged)
    assert not left_in_decks()


def test_a_folder_that_is_not_ours_is_no_deck_and_a_cut_choice_chooses_none():
    decks.use(deck := added("one", "fool"))
    (deck.folder.parent / "my scans").mkdir()
    assert decks.stored() == [deck]
    for length in range(len(deck.folder.name)):
        (deck.folder.parent / "chosen.txt").write_text(deck.folder.name[:length])
        assert decks.chosen() is None


def test_a_draft_is_unseen_while_it_is_filled_and_gone_if_that_fails():
    with pytest.raises(KeyboardInterrupt), decks.draft() as draft:
        draft.put("fool", b"")
        assert decks.stored() == []
        draft.put("star", b"")  # Listing the decks did not sweep it away.
        raise KeyboardInterrupt
    assert not left_in_decks()


def test_the_draft_of_a_process_that_died_is_swept_away():
    dies = "import os\nfrom saves import decks\nwith decks.draft() as d:\n d.put('fool', b''); os._exit(9)"
    assert subprocess.run([sys.executable, "-c", dies]).returncode == 9
    assert left_in_decks()
    assert decks.stored() == [] and not left_in_decks()
