"""Tarot's buttons: a step of the ritual at a time, and then the reading."""

from functools import partial
from math import inf
from typing import Protocol

from rules.moves import Legal, Move, kinds
from rules.tarot import events as e
from rules.tarot import moves as m
from rules.tarot.free_text import LONGEST_QUESTION
from rules.tarot.ritual import cuts
from rules.tarot.view import View
from tui.games.tarot import _, card_names, help, narration, ngettext
from tui.games.tarot.felt import TarotFelt, laid_out
from tui.live.controls import Controls, Field
from tui.live.keys import Action, pair
from tui.live.sitting import Sitting
from tui.text.layout import Row, one_line

# A quick reading still shows every step, in this share of the usual time.
QUICK = 0.35


class Desk(Protocol):
    """The pages that a reader's buttons lead to."""

    def write(self, kind: type[m.Ask | m.Note]) -> None: ...

    def enter_card(self) -> None: ...

    def export(self) -> None: ...

    def begin_another(self) -> None: ...


class TarotControls(Controls[View]):
    def __init__(self, sitting: Sitting[View]) -> None:
        super().__init__(sitting)
        #: Whoever only watches has none.
        self.desk: Desk | None = None
        self.cut = (len(self.view.rules.cards) // 3,) * 2
        self.hand: int | None = None
        self.chosen = 0 if self.view.finished else None
        self.guide = False
        self._next_stir: m.Swirl | None = None

    def felt(self) -> TarotFelt:
        return TarotFelt(self.cut, self.hand, self.chosen, self.guide, self._touch_fan, self._choose)

    def settled(self) -> None:
        view, stir, self._next_stir = self.view, self._next_stir, None
        if view.stage == "turned":
            self.hand = min(self.hand or (view.fan + 1) // 2, view.fan)
        if stir and self.sitting.pressed_at == inf:  # Unless another key has cut the stir short.
            self.play(stir)

    def answered(self, move: Move, *, made: bool) -> None:
        if not made:
            self.sitting.tempo = 1.0
        elif isinstance(move, m.Auto) and self.sitting.update().view.finished:
            self.chosen = 0

    # What is shown

    def scoreboard(self) -> tuple[str, str]:
        view = self.view
        about = one_line(view.question) or help.value_words("deck", view.rules.deck) or ""
        return about, card_names.spread(view.rules.spread).name

    def status(self) -> Row:
        view = self.view
        stirs = ngettext("{count} stir", "{count} stirs", view.swirls).format(count=view.swirls)
        if not self.seating.here:
            return Row(_("The reading is complete.") if view.finished and not self.sitting.waiting else "")
        if view.stage == "swirled":
            return Row(narration.awaited(view), right=stirs)
        if view.finished and view.note.strip():
            return Row(_("Your note: {text}").format(text=one_line(view.note)), "dim")
        return Row() if self.sitting.waiting else Row(narration.awaited(view))

    def buttons(self) -> list[Action]:
        """They stay up while the cards are stirred, or a held key would make them flicker."""
        now = self.sitting.update()
        if isinstance(self.sitting.frame.event, e.Swirled) and now.view.stage == "swirled" and now.legal:
            return self.moves(now.legal)
        return [] if self.sitting.waiting else self.moves(now.legal)

    def moves(self, legal: Legal) -> list[Action]:
        view, open_now = self.view, kinds(legal)
        actions = self._reading(view, legal) if laid_out(view) else self._steps(view) if legal else []
        if m.Auto in open_now:
            actions.append(Action("a", _("All the rest"), self._all_the_rest, "auto"))
        if m.Unlay in open_now:
            actions.append(Action("u", _("Take back"), partial(self.play_and_follow, m.Unlay()), "unlay"))
        return actions

    def keys(self) -> list[Action]:
        view = self.view
        keys = [Action("g", _("Overview") if laid_out(view) else _("Guide"), self.toggle_coach, "coach")]
        if m.Ask in kinds(self.sitting.update().legal):
            keys += self._writing("q", None if view.stage == "fresh" else _("Question"), m.Ask)
        return keys + self._writing("n", None if view.finished else _("Notes"), m.Note)

    def fields(self) -> list[Field]:
        asking = m.Ask in kinds(self.sitting.update().legal)
        return [Field("q", _("Question"), self.view.question, LONGEST_QUESTION, m.Ask)] if asking else []

    def is_finished(self) -> bool:
        return self.view.finished

    def types(self, key: str) -> bool:
        """A hand may come down to stir while the cards are still being shuffled, before there is a button."""
        return key in ("w", "e", "space") and self.sitting.update().view.stage == "shuffled"

    def toggle_coach(self) -> None:
        self.guide = not self.guide

    def key_help(self) -> list[Row]:
        rows = [
            Row(_("The next step, whichever it is. Tab picks another."), lead="enter"),
            Row(_("Write a question, or notes."), lead="q n"),
            Row(_("Shuffle; gather; cut; stack; turn the deck."), lead="s h c k v"),
            Row(_("Stir clockwise, or counterclockwise. Hold the key to keep stirring."), lead="w e"),
            Row(_("Size the piles, move along the fan, or choose a card to read."), lead="↑↓ ←→"),
            Row(_("Draw a card, and turn one over."), lead="d r"),
            Row(_("Do all that is left, for a quick reading."), lead="a"),
            Row(_("Enter a card from a real deck, and take one back."), lead="l u"),
            Row(_("Export a finished reading, as a web page for a client or as Markdown."), lead="x"),
            Row(_("Begin another reading, once this one is finished."), lead="o"),
            Row(_("Here the coach is a guide: to the step at hand, and then to the whole spread."), lead="g"),
        ]
        at_a_desk = ("q n", "l u", "x", "o")
        return [row for row in rows if not (self.on_page and row.lead in at_a_desk)]

    # The steps

    def _steps(self, view: View) -> list[Action]:
        match view.stage:
            case "fresh":
                real = [Action("l", _("Real deck"), self.desk.enter_card, "lay")] if self.desk else []
                return [
                    *self._writing("q", _("Question"), m.Ask),
                    self.move("s enter", _("Shuffle"), m.Shuffle()),
                    *real,
                ]
            case "shuffled":
                return [
                    self._stir("w space enter", _("Stir clockwise"), m.Swirl("clockwise")),
                    self._stir("e", _("Stir counterclockwise"), m.Swirl("counterclockwise"), "swirl-back"),
                ]
            case "swirled":
                back = view.way == "counterclockwise"
                label = _("Stir again") if self.on_page else _("Stir (hold the key)")
                return [
                    self._stir("e w space" if back else "w space", label, m.Swirl()),
                    self.move("h enter", _("Gather"), m.Gather()),
                    self._stir("e", None, m.Swirl("counterclockwise"), "swirl-back"),
                ]
            case "gathered":
                return [
                    self.move("c enter", _("Cut"), m.Cut(*self.cut)),
                    *pair("up", "down", _("Pile 1"), lambda by: self._size_piles(-by, 0)),
                    *pair("left", "right", _("Pile 2"), lambda by: self._size_piles(0, by)),
                    self.move("b", _("Cut blind"), m.Cut())._replace(name="cut-blind"),
                ]
            case "cut":
                return [self.move("k enter", _("Stack"), m.Stack())]
            case "stacked":
                return [self.move("v enter", _("Turn"), m.Turn())]
        return [
            self.move("d enter space", _("Draw this card"), m.Draw(self.hand)),
            *pair("left", "right", _("Along the fan"), self._move_hand),
            *pair("up", "down", _("By ten"), lambda by: self._move_hand(10 * by)),
        ]

    def _reading(self, view: View, legal: Legal) -> list[Action]:
        several, desk = len(view.rules.positions) > 1, self.desk
        if view.finished:
            leaf = [
                Action("right enter space", _("Next card"), partial(self._step_card, 1)),
                Action("left", _("Previous"), partial(self._step_card, -1)),
            ]
            leaf = leaf[::-1] if self.on_page else leaf
            return [*(leaf if several else []), *self._writing("n", _("Notes"), m.Note), *self._afterwards()]
        browse = pair("left", "right", _("Card"), self._step_card) if several else []
        if view.stage == "laid" and desk:
            return [Action("l enter", _("Enter the next card"), desk.enter_card, "lay"), *browse]
        turn = Action("r enter space", _("Turn over"), partial(self.play_and_follow, m.Reveal()), "reveal")
        return [turn, *browse] if m.Reveal() in legal else browse

    def _writing(self, key: str, label: str | None, kind: type[m.Ask | m.Note]) -> list[Action]:
        if not self.desk or kind not in kinds(self.sitting.update().legal):
            return []
        return [Action(key, label, partial(self.desk.write, kind), kind.verb)]

    def _afterwards(self) -> list[Action]:
        """In a room the save is the host's alone, and another reading would send the guests home."""
        if not self.desk or (self.sitting.company and not self.sitting.is_host):
            return []
        new = [] if self.sitting.company else [Action("o", _("New reading"), self.desk.begin_another, "new")]
        return [Action("x", _("Export"), self.desk.export, "export"), *new]

    def _stir(self, keys: str, label: str | None, move: m.Swirl, name: str = "swirl") -> Action:
        """A held key repeats far faster than a hand stirs. It keeps the cards moving, and skips nothing."""

        def stir() -> None:
            self._next_stir = move if self.sitting.animating else None
            self.play(move)

        return Action(keys, label, stir, name, repeats=True)

    def _size_piles(self, more_first: int, more_second: int) -> None:
        """Pile 3 makes up the difference, and pile 2 once that is as small as it may be."""
        sizes, (first, second) = cuts(self.view.fan), self.cut
        first = first + more_first if first + more_first in sizes else first
        self.cut = first, min(max(second + more_second, sizes[first][0]), sizes[first][-1])

    def _move_hand(self, right: int) -> None:
        self.hand = min(max((self.hand or 1) - right, 1), self.view.fan)

    def _touch_fan(self, number: int) -> None:
        """One click reaches for a card, and another takes it."""
        if number == self.hand:
            self.play(m.Draw(number))
        else:
            self.hand = number

    def _step_card(self, by: int) -> None:
        self.chosen = (self.felt().shown(self.view) + by) % len(self.view.rules.positions)
        self.guide = False

    def _choose(self, at: int) -> None:
        if at == len(self.view.faces) < len(self.view.drawn) and self.sitting.person:
            self.play_and_follow(m.Reveal())
        else:
            self.chosen, self.guide = at, False

    def play_and_follow(self, move: m.Reveal | m.Lay | m.Unlay | m.Auto) -> None:
        self.chosen, self.guide = None, False
        self.play(move)

    def _all_the_rest(self) -> None:
        self.sitting.tempo = QUICK
        self.play_and_follow(m.Auto())
