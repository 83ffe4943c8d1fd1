import re

import pytest

from rules.duel.house_rules import Rules
from tests.tui.driving import LANGUAGES, paizhuo
from tui.games.duel.plugin import PLUGIN
from tui.text.layout import width

FRIENDS = "play duel --players human,human"


def test_the_example_of_the_rules_in_plain_mode():
    told = paizhuo(f"{FRIENDS} --plain", *(f"play {card}" for card in "341215")).out
    assert "Player 2 takes round 1, 11–5." in told
    assert "Player 2 (Guest). Rounds won: 1. In hand: 1 1 2 3 3 6 Reverse Reverse." in told


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_coachs_columns_line_up_in_plain_mode(language):
    told = paizhuo(f"play duel --players human,greedy --plain --lang {language}", "coach").out.splitlines()
    table = told[-11:-3]
    assert table[-1].startswith("▶") and len(set(map(width, table))) == 1


def test_odds_give_both_sides_chances():
    told = [line.split() for line in paizhuo('odds duel --host "3 R" --guest "6 2"').out.splitlines()]
    assert ["Host", "57%"] in told and ["▶", "5", "83%", "57%"] in told and ["2", "–", "34%"] in told


def test_json_has_the_round_the_turn_and_the_wins():
    view = paizhuo(f"{FRIENDS} --json", *"34121566").lines[-1]["view"]
    assert (view["round"], view["turn"], view["wins"]) == (2, 2, [0, 1])


@pytest.mark.parametrize("typed", ["play R", "PLAY r", "r", "ｒ", "reverse", "回转", "出牌迴轉", "出 R"])
def test_a_reverse_as_people_type_it(typed):
    last = paizhuo("play duel --players human,greedy --json", typed).lines[-1]
    assert last["view"]["current"]["host"] == ["R"]


@pytest.mark.parametrize("typed", ["7", "play 7", "play 10"])
def test_a_card_that_is_not_in_hand_is_answered_with_the_hand(typed):
    assert "You hold 1 1 2 2 3 3 4 5 6 R R." in paizhuo("play duel --plain", typed).out


@pytest.mark.parametrize("mode", ["--plain", "--json"])
def test_what_is_told_does_not_depend_on_the_card_that_is_down(mode):
    six, reverse = (paizhuo(f"{FRIENDS} --name {card} {mode}", card).out.splitlines()[1:] for card in "6R")
    assert six == reverse


def test_an_export_tells_the_match_and_keeps_a_face_down_card():
    paizhuo(f"{FRIENDS} --name game --plain", *"3412R5", "6")
    told = paizhuo("export game").out
    assert "### Match 1, round 1" in told
    assert "- Player 1 takes round 1 low, 4–11." in told
    assert told.strip().endswith("### Match 1, round 2")


@pytest.mark.parametrize("players", ["human,greedy", "greedy,human", "human,human"])
def test_each_round_has_one_heading_and_a_rematch_stands_under_its_own(players):
    match = "162514R1R123" if players == "human,human" else "11R654"
    paizhuo(f"play duel --players {players} --name game --plain", *match, "rematch", "1", "2")
    told = [line for line in paizhuo("export game").out.splitlines() if line]
    headings = [line.removeprefix("### Match ") for line in told if line.startswith("###")]
    assert headings == ["1, round 1", "1, round 2", "2, round 1"]
    assert told[told.index("### Match 2, round 1") + 1].startswith("- Rematch.")


def test_a_move_at_the_wrong_time_is_told_why():
    told = paizhuo("play duel --players human,greedy --plain", "rematch", *"11R654", "2").out
    assert told.index("This match is not over yet.") < told.index("Type “rematch” for another.")


@pytest.mark.parametrize("typed", ["3", "３", "三", "出三", "出牌 3", "play3", " PLAY  3 "])
def test_a_number_as_people_type_it(typed):
    last = paizhuo("play duel --players human,greedy --json", typed).lines[-1]
    assert last["view"]["current"]["host"] == ["3"]


@pytest.mark.parametrize(
    ("ties", "cards", "told"),
    [
        ("void", "112233", "Round 1 is tied at 6, and goes to no one."),
        ("guest", "112233", "Player 2 takes round 1 on a tie at 6."),
        ("guest", "R12132", "Player 2 takes round 1 low, 4–5."),
        ("guest", "R12122", "Player 1 takes round 1 on a tie at 4."),
        ("void", "RR", "Two Reverses cancel out. High wins."),
        ("void", "112233112233445566", "The match is drawn."),
    ],
)
def test_results_in_words(ties, cards, told):
    assert told in paizhuo(f"{FRIENDS} --rule ties={ties} --plain", *cards).out


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_chinese_match_has_no_english(language):
    command = f"play duel --players human,greedy --name 一 --plain --lang {language}"
    told = paizhuo(command, *"11R654", "再来一场").out.splitlines()[2:]
    assert not re.search("[a-z]", re.sub("play|rematch", "", "".join(told)))


@pytest.mark.parametrize(
    ("options", "value"),
    [("", 0), ("--rule ties=guest", -0.324345753565), ('--host "3，r" --guest 62', 0.141550754530)],
)
def test_odds(options, value):
    found = paizhuo(f"odds duel {options} --json").json
    assert found["value"] == pytest.approx(value, abs=1e-9)
    assert [sum(found[mix].values()) for mix in ("host_mix", "guest_mix")] == pytest.approx([1, 1])
    assert f"{value:+.6f}" in paizhuo(f"odds duel {options}").out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--host 7 --guest 1", "“7” is not a card of the duel"),
        ("--host 3", "the host has 1 and the guest 0"),
        ("--host 12 --guest 66", "The guest plays 6 too often: each hand holds only 1."),
        ("--host 6543321 --guest 1123RR2", "over after 6 turns"),
    ],
)
def test_odds_name_what_is_wrong(options, cause):
    ran = paizhuo(f"odds duel {options}")
    assert (ran.status, len(ran.err.splitlines())) == (2, 1)
    assert cause in ran.err


def test_simulate_seats_perfect_against_tricky_and_the_points_cancel():
    first, second = paizhuo("simulate duel --rounds 3 --seed x --json").json["seats"]
    assert (first["player"], second["player"], first["mean"]) == ("perfect", "tricky", -second["mean"])


@pytest.mark.parametrize("ties", ["void", "guest"])
def test_the_form_is_told_which_seat_hosts(ties):
    assert "Seat 1 is the host" in PLUGIN.labels.appraise(Rules(ties=ties))[0].text
