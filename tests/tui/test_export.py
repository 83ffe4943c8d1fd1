import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.tui.driving import paizhuo
from tests.tui.played import random_save
from tui.text.markdown import escape

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@given(st.text("ab1.)#*_`[]()<>!&;\\|~-+= \t:/阿", min_size=1))
def test_escaped_text_renders_as_itself(text):
    rendered = re.fullmatch(r"<p>([^<>]*)</p>\n", MARKDOWN.render(escape(text)))
    assert html.unescape(rendered[1]) == text


def test_a_history_reads_as_the_log_did_and_keeps_the_hole_card(still_clock):
    paizhuo(
        'play blackjack --json --name "[/] *x*" --deck "Ts 9c 9d 8h 5s 7c 6d Qh"', "bet 10", "stand", "bet 5"
    )
    out = paizhuo(["export", "[/] *x*"]).out
    assert out.startswith("# \\[/\\] \\*x\\*\n")
    assert "## 2026-03-14\n\n### Round 1\n\n- You bet 10.\n- Dealer shows 9♣.\n" in out
    assert "- You win 10.\n\n### Round 2" in out and "Q♥" not in out


@pytest.mark.parametrize("game", ["blackjack", "zhajinhua", "duel"])
def test_a_damaged_chapter_is_named_and_the_rest_is_exported(game):
    entry, _ = random_save(game)
    (entry.path / "000001.toml").unlink()
    ran = paizhuo(["export", entry.name])
    assert ran.status == 0 and "000001.toml" in ran.out and "\n### " in ran.out
    assert entry.id not in ran.out  # An export gets passed on, and a path tells of its owner.
