from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from tui.text.layout import clip, width, wrap
from tui.text.notation import amount, chance_text, loss_text, value_text


def test_chinese_fills_each_line_and_no_line_starts_with_a_stop():
    assert wrap("庄家 16点要牌，到十七点（含）停牌。", 14) == ("庄家 16点要", "牌，到十七点", "（含）停牌。")


def test_english_breaks_at_spaces():
    assert wrap("Take no more cards.\nStand.", 12) == ("Take no more", "cards.", "Stand.")


@given(st.text("ab 阿明，（🙂[/]\n"), st.integers(2, 20))
def test_wrapping_loses_nothing_and_nothing_is_too_wide(text, cells):
    lines = wrap(text, cells)
    assert all(width(line) <= cells for line in lines)
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert width(clip(text.replace("\n", ""), cells)) <= cells


def test_amounts():
    assert [amount(Decimal(text), signed=True) for text in ("1000.0", "-7.5", "0")] == ["+1,000", "-7.5", "0"]


def test_rounding_never_makes_a_figure_say_something_else():
    assert [value_text(value) for value in (0.14155, -0.0984, -1e-9)] == ["+0.142", "-0.098", "0.000"]
    assert [loss_text(0.25), loss_text(0.00004), loss_text(1234.5, 2)] == ["0.250", "0.00004", "1,234.50"]
    chances = [chance_text(chance) for chance in (0, 0.004, 0.416, 0.996, 1)]
    assert chances == ["0%", "<1%", "42%", ">99%", "100%"]
