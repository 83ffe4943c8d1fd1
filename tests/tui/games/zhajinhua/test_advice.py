from typing import get_args

import pytest
from msgspec.structs import replace

from rules.zhajinhua.coach import advise
from rules.zhajinhua.moves import Call, Compare, Fold, Look, Raise
from rules.zhajinhua.reasons import Fault, Reason, Why
from tests.rules.zhajinhua.table import Table
from tui.games.zhajinhua import advice

ACES, KINGS = "As Ad Ac", "Ks Kd 8c"


@pytest.mark.parametrize(
    ("mix", "words"),
    [
        ({Call(): 0.97, Fold(): 0.03}, "Call."),
        ({Look(): 0.9, Raise(2): 0.1}, "Look; now and then raise to 20."),
        ({Call(): 0.7, Compare(2): 0.3}, "Mostly call; sometimes compare."),
        ({Fold(): 0.5, Call(): 0.4, Raise(5): 0.1}, "Fold or call, about equally often."),
    ],
)
def test_a_mix_is_put_in_words(mix, words):
    table = Table(ACES, KINGS, ante=10, chips=2000)
    figures = replace(advise(table.view(1), table.legal()), mix=tuple(mix.items()))
    assert advice.mix_text(table.view(1), figures, None) == words


def test_every_reason_fits_beside_its_label_on_a_small_screen():
    texts = [advice.reason_text(Reason(why, 0.71, 200)) for why in (*get_args(Why), *get_args(Fault))]
    assert max(map(len, texts)) <= 60


def test_a_replay_says_why_a_compare_cost_something_and_finds_no_fault_with_the_masters_move():
    table = Table(ACES, KINGS).play("call, raise 5, look")
    view, legal = table.view(1), table.legal()
    assert "might have paid you more" in advice.review(view, legal, Compare(2))[-1].text
    assert [row.lead for row in advice.review(view, legal, Call())] == ["Chance", "Master", "Why"]
