import pytest

from tests.tui.driving import LANGUAGES, LARGE, at, card_room, paizhuo
from tests.tui.games.zhajinhua.staged import table

KINGS, DEUCES, JUNK, ACES = "Ks Kh Qd", "2s 2h Ad", "9c 6d 3h", "As Ah Ac"
THREE = table("human,caller,caller", KINGS, DEUCES, JUNK)


async def test_looking_names_the_hand_and_doubles_the_price_of_every_move():
    async with at(card_room(table("human,caller", KINGS, JUNK, rules="ante=10")), LARGE) as you:
        await you.press("space")
        for label in ("Call (10)", "Raise to 20 (20)", "Raise to 50 (50)", "Compare (20)", "Pot 20"):
            assert label in you.sees
        await you.press("l")
        for label in ("Pair of kings", "Call (20)", "Raise to 20 (40)", "Raise to 50 (100)", "Compare (40)"):
            assert label in you.sees


@pytest.mark.parametrize(("keys", "stake"), [("r", 2), ("r r", 5), ("x", 5), ("Ｒ", 2), ("C", 1)])
async def test_r_raises_one_step_and_x_to_the_top(keys, stake):
    async with at(card_room(THREE)) as you:
        await you.press(f"space {keys}")
        assert f"Stake {stake} " in you.sees and you.screen.controls.view.lap > 1


@pytest.mark.parametrize(
    ("keys", "beaten"),
    [
        ("v enter", [2]),
        ("v right enter", [3]),
        ("v left left v", [2]),
        ("v 3", [3]),
        ("left left enter right enter", [3]),
        ("v right escape", []),
        ("v f c escape", []),
    ],
)
async def test_a_rival_is_picked_for_a_compare(keys, beaten):
    async with at(card_room(THREE)) as you:
        await you.press(f"space c {keys}")
        assert [place.seat for place in you.screen.controls.view.seats if not place.live] == beaten


async def test_enter_compares_with_the_rival_aimed_at_however_the_button_was_reached():
    async with at(card_room(table("human" + ",caller" * 5, ACES))) as you:
        await you.press("space c left left enter")
        assert "compare with Caller(2)?" in you.sees
        await you.press("enter")
        assert [place.seat for place in you.screen.controls.view.seats if not place.live] == [2]


async def test_the_coach_is_remembered_for_the_next_run():
    async with at(card_room(THREE)) as you:
        await you.press("g")
    async with at(card_room(THREE)) as you:
        await you.press("space")
        assert "to be best" in you.sees


async def test_a_rival_is_picked_with_one_click_and_challenged_with_a_second():
    async with at(card_room(table("human,caller,raiser", KINGS, DEUCES, JUNK))) as you:
        await you.press("space c")
        await you.click("3 Raiser  1")
        assert "Pay 10 to compare with Raiser?" in you.sees
        await you.click("3 Raiser  1")
        assert you.screen.controls.view.seats[2].status == "beaten"


@pytest.mark.parametrize("players", ["human,caller,caller", "human,human,caller"])
async def test_the_key_of_a_move_that_is_not_open_says_why_and_changes_nothing(players):
    async with at(card_room(table(players, KINGS, DEUCES, JUNK, rules="blind_laps=1 chips=4"))) as you:
        await you.press("space")
        before = you.screen.controls.view
        for key, why in (
            ("v", "wait for lap 2"),
            ("l", "before lap 2"),
            ("x", "costs 5"),
            ("a", "still pay"),
        ):
            await you.press(key)
            assert why in you.lines[-3]
        await you.press("v 2")
        assert you.screen.controls.view == before and before.seat == 1


async def test_a_click_on_your_own_cards_looks_at_them():
    async with at(card_room(THREE)) as you:
        await you.press("space")
        await you.click("1 You")
        assert "Pair of kings" in you.sees


async def test_both_seats_say_how_a_compare_went():
    async with at(card_room(THREE)) as you:
        await you.press("space c v 3")
        assert "Beat Caller(3)" in you.sees and "Lost to you" in you.sees


async def test_rivals_names_are_cut_only_when_they_must_be():
    async with at(card_room(table("human,caller:Sister_Hong" + ",caller:Al" * 4, KINGS))) as you:
        await you.press("space c v")
        assert "2 Sister_Hong" in you.lines[-2] and "6 Al(6)" in you.lines[-2]


async def test_the_log_has_the_strip_when_the_coach_has_nothing_to_say():
    async with at(card_room(table("human,caller", KINGS, JUNK))) as you:
        await you.press("g")
        assert "The coach speaks on your turn." in you.sees
        await you.press("space")
        assert "to be best" in you.sees
        await you.press("v enter")
        assert "You are up 1 on this hand." in you.sees


async def test_the_characters_are_introduced_before_the_first_hand():
    async with at(card_room("zhajinhua")) as you:
        assert all(title in you.sees for title in ("Cautious", "Bold", "Expert"))


async def test_after_a_fold_one_key_skips_to_the_result(time_passes):
    async with at(card_room(THREE)) as you:
        await you.press("space")
        you.screen.sitting.pace = 0.45
        you.strike("f")
        while "s Skip to the result" not in you.sees:
            await time_passes(you, 0.05)
            assert not you.screen.controls.view.winners
        await you.press("s")  # The clock stands still, so any animation after this would never end.
        assert you.screen.controls.view.winners == (2,) and "space Deal" in you.sees


async def test_no_button_gives_a_compare_away_while_it_is_played_out(time_passes):
    async with at(card_room(table("human,caller,caller", JUNK, DEUCES, KINGS))) as you:
        await you.press("space c v")
        you.screen.sitting.pace = 1.7
        you.strike("enter")
        while not you.screen.sitting.frame.event or you.screen.sitting.frame.progress < 0.2:
            await time_passes(you, 0.25)
        assert "VS" in you.sees
        assert not any(word in you.sees for word in ("Skip", "Beaten", "Out", "lost"))


@pytest.mark.parametrize(
    ("hands", "end"), [((ACES, JUNK), "You won the game!"), ((JUNK, ACES), "Caller won")]
)
async def test_an_all_in_ends_the_game_and_a_key_starts_another(hands, end):
    async with at(card_room(table("human,caller", *hands, rules="chips=1 rebuys=false"))) as you:
        await you.press("space")
        assert "Call" not in you.lines[-2]
        await you.press("a")
        assert "GAME OVER" in you.sees and end in you.sees
        await you.press("n")
        assert (you.screen.controls.view.hand, you.screen.controls.view.me.chips) == (0, 1)
    assert len(paizhuo("saves --json").json) == 1


async def test_the_coach_gives_its_four_answers_on_a_small_screen():
    async with at(card_room(THREE)) as you:
        await you.press("space l g")
        share = paizhuo(f'odds zhajinhua --hand "{KINGS}" --json').json["beats"]
        for words in (
            f"beats {share:.2%}",
            "to be best",
            "2 to win 3 needs 40%",
            "Master  ▶",
        ):
            assert words in you.sees


@pytest.mark.parametrize("language", LANGUAGES)
async def test_every_button_and_the_coach_fit_at_the_highest_stakes(language):
    play = table("human,caller", KINGS, JUNK, rules="ante=100000 chips=1000000")
    async with at(card_room(play, language)) as you:
        await you.press("space")
        buttons = [button for button in you.screen.buttons() if button.label]
        assert len(buttons) == 6
        assert all(f"{button.key} {button.label}" in you.lines[-2] for button in buttons)
        await you.press("x l g")
        assert "▶" in you.lines[-5]
