"""Zha Jin Hua's keys, and the cover that lets several people share them.

At a shared table the felt shows what everyone may know, except between a person's lifting the cover and
their next move. So no bot's move and no end of a hand is ever acted out with private cards on the table.
"""

from functools import partial

from rules.game import Seat
from rules.moves import Legal, Move
from rules.refusal import Refusal
from rules.zhajinhua import moves as m
from rules.zhajinhua.house_rules import RUNGS
from rules.zhajinhua.view import View
from saves.problem import Problem
from tui.games.zhajinhua import _, help, labels, narration, talk
from tui.games.zhajinhua.felt import ZhaJinHuaFelt
from tui.screens.table import TableScreen
from tui.table import Order, Table
from tui.text import messages
from tui.text.layout import Row, clip, tone_of, width
from tui.text.notation import amount
from tui.widgets.actions import Action
from tui.widgets.menu import neighbour
from tui.widgets.panel import is_strip

KEYS = {"look": "l", "call": "c", "compare": "v", "fold": "f", "all-in": "a"}


class ZhaJinHuaScreen(TableScreen[View]):
    felt: ZhaJinHuaFelt

    def __init__(self, table: Table[View]) -> None:
        super().__init__(table)
        self.felt.on_seat = self._challenge
        self.settled()

    # The cover

    def settled(self) -> None:
        turn = self.table.view(None).turn
        if self.shared and turn and turn == self.table.person and turn != self.seating.viewer:
            self._put_away(turn)

    def _put_away(self, seat: Seat | None) -> None:
        """Puts private cards away, and waits for this person, if any."""
        self.felt.cover = seat
        self.changed()
        self.look_from(None)

    def _peek(self, seat: Seat | None) -> None:
        if not (self.waiting or self.view.turn):
            self._put_away(seat)

    def _uncover(self) -> None:
        if self.in_time and self.felt.cover:
            seat = self.felt.near = self.felt.cover
            self.felt.cover = None
            self.changed()
            self.look_from(seat)

    def legal(self) -> Legal:
        """None behind the cover. A click can still land there, on what was painted a moment before."""
        return () if self.felt.cover else super().legal()

    def play(self, move: Move, seat: Seat | None = None) -> bool:
        if not self.in_time or self.felt.cover:
            return False
        self.felt.aim = None
        if self.shared and move in self.legal() and not isinstance(move, m.Look):
            self.look_from(None)
        made = super().play(move, seat)
        if not made:
            self.settled()
        return made

    # Picking a rival

    def _rivals(self) -> list[Seat]:
        """Those open to a compare, from left to right round the table."""
        seats = [move.seat for move in self.legal() if isinstance(move, m.Compare)]
        return sorted(seats, key=lambda seat: (seat - self.view.me.seat) % len(self.view.seats))

    def _aim(self, seat: Seat | None) -> None:
        if self.in_time and seat in (None, *self._rivals()):
            self.felt.aim = seat

    def _step_aim(self, by: int) -> None:
        if self.felt.aim:
            self._aim(neighbour(self._rivals(), self.felt.aim, by))

    def _challenge(self, seat: Seat) -> None:
        """A first click on a rival picks them, and a second compares. A click on one's own cards looks."""
        if seat == self.felt.aim:
            self.play(m.Compare(seat))
        elif seat in self._rivals():
            self._aim(seat)
        elif seat == self.view.seat and m.Look() in self.legal():
            self.play(m.Look())

    # Keys

    def buttons(self) -> list[Action]:
        view = self.view
        if self.waiting:
            # Judged before the event in progress, or the button would give a compare away.
            view = self.felt.frame.before or view
            watching = view.lap and not view.winners and not set(view.live) & set(self.seating.people)
            return [Action("s space", _("Skip to the result"), self._skip)] if watching else []
        if self.felt.cover:
            name = clip(self.seating.name(self.felt.cover), 30)
            return [Action("enter space", _("I am {name}").format(name=name), self._uncover)]
        if self.felt.aim:
            short = narration.abreast(self.seating, self._rivals(), self.app.size.width - 2)
            return [self.move(str(seat), short.name(seat), m.Compare(seat)) for seat in self._rivals()]
        if view.turn:
            return super().buttons()
        if self.shared and view.seat:
            return [Action("enter space", _("Hide my cards"), partial(self._peek, None))]
        if view.phase == "over":
            return [Action("n", _("New game"), self._again), *self._peeks()]
        return [self.move("space d enter", _("Deal"), m.Deal()), *self._peeks()]

    def _peeks(self) -> list[Action]:
        """When a hand is over, each person in it may see what they alone are shown."""
        seats = [seat for seat in self.seating.people if self.shared and self.view.seats[seat - 1].held]
        short = narration.abreast(self.seating, seats, self.app.size.width - 18)
        return [Action(str(seat), short.name(seat), partial(self._peek, seat)) for seat in seats]

    def moves(self, legal: Legal) -> list[Action]:
        """Labels shorten as the stakes grow, until the row fits."""
        for brevity in range(3):
            actions = self._moves(legal, brevity)
            if sum(width(action.label or "") + 4 for action in actions) < self.app.size.width:
                break
        return [*actions, *self._not_open(actions)]

    def _not_open(self, shown: list[Action]) -> list[Action]:
        """The key of a move that is not open has no button, but the rules will say why."""
        view = self.view
        higher = next((rung for rung in RUNGS if rung > view.rung), RUNGS[-1])
        moves = {"l": m.Look(), "c": m.Call(), "r": m.Raise(higher), "x": m.Raise(RUNGS[-1]), "a": m.AllIn()}
        moves["v"] = m.Compare(view.rivals[0])
        taken = {key for action in shown for key in action.keys.split()}
        return [self.move(key, None, move) for key, move in moves.items() if key not in taken]

    def _moves(self, legal: Legal, brevity: int) -> list[Action]:
        """Each button says what its move costs. One stands for all the compares."""
        view, actions = self.view, dict[str, Action]()
        for move in (move for move in legal if isinstance(move, Move)):
            keys, label = KEYS.get(move.verb, ""), labels.verb_name(move.verb)
            if isinstance(move, m.Raise):
                # Digits are for seats: `v 2`, typed before compares are open, must not raise.
                keys = "x" if "r" in actions else "r x" if move.rung == RUNGS[-1] else "r"
                label = (labels.move_text(move, self.seating, view.rules.ante), label, "▲")[brevity]
            if chips := view.cost(move):
                label = f"{label} {chips}" if brevity == 2 else f"{label} ({amount(chips)})"
            if isinstance(move, m.Compare):
                actions[keys] = Action(keys, label, partial(self._aim, self._rivals()[0]))
            else:
                actions[keys] = self.move(keys, label, move)
        return list(actions.values())

    def picked(self) -> int | None:
        return self._rivals().index(self.felt.aim) if self.felt.aim else super().picked()

    def keys(self) -> list[Action]:
        keys = super().keys()
        if self.felt.aim:
            own = [
                Action("left up shift+tab", "", partial(self._step_aim, -1)),
                Action("right down tab", _("Pick"), partial(self._step_aim, 1)),
                Action("enter v space", _("Compare"), partial(self._challenge, self.felt.aim)),
                Action("escape backspace", _("Cancel"), partial(self._aim, None)),
            ]
            return [*own, *(action for action in keys if action.sign in "g?")]
        if self.felt.cover and self.view.turn is None:
            back = Action("escape", _("Cancel"), partial(self._peek, None))
            keys = [back if action.keys == "escape" else action for action in keys]
        # The arrows have nothing to pick on the cover, and must not leave a move picked behind it.
        return [action for action in keys if action.label is not None or not self.felt.cover]

    def _skip(self) -> None:
        self.hurrying = True

    def _again(self) -> None:
        """The same rules and the same company."""
        if not self.in_time:
            return
        try:
            table = Order(self.host.game, self.table.rules, self.seating.players).set_table()
        except Problem as problem:
            self.tell(messages.trouble(problem), bad=True)
            return
        assert not isinstance(table, Refusal)
        self.leave()
        self.room.sit_down(table)

    def key_help(self) -> list[Row]:
        return [
            Row(_("Deal the next hand."), lead=_("space")),
            Row(_("Look, call, fold, go all in."), lead="l c f a"),
            Row(_("Raise one step, or to the top. A number in brackets is what a move costs."), lead="r x"),
            Row(_("Compare: pick a rival with the arrows and Enter, or by seat number."), lead="v"),
            Row(_("Skip to the result, once you are out of the hand."), lead="s"),
            Row(_("At a shared table, see your own cards after a hand."), lead="1-6"),
        ]

    # Words

    def scoreboard(self) -> tuple[str, str]:
        view = self.view
        score = _("Hand {number}").format(number=amount(view.hand)) if view.hand else ""
        return help.in_brief(view.rules), score

    def status(self) -> Row:
        view, seating = self.view, self.seating.brief()
        if self.waiting:
            return Row()
        if self.felt.cover:
            return Row(_("Nobody's cards are showing."), "dim")
        if self.felt.aim:
            text = _("Pay {chips} to compare with {name}?")
            chips = amount(view.cost(m.Compare(self.felt.aim)))
            question = text.format(chips=chips, name=seating.name(self.felt.aim))
            return Row(question, "accent", right=_("A tie loses"))
        if view.turn and view.seat:
            text = _("{name}, your move.") if self.shared else _("Your move.")
            return Row(text.format(name=seating.name(view.seat)), right=self._hint())
        if self.shared and view.seat:
            return Row(narration.net_text(view.me.net), tone_of(view.me.net))
        if self._peeks():
            return Row(_("Press your number to see your cards."))
        if remark := talk.remark(self.table.view(None), seating):
            return Row(remark)
        if view.phase == "over":
            return Row(_("A new game has the same rules and the same company."), "dim")
        if not view.hand:
            return Row(_("New to the game? Press ? for the rules, and g for a coach."), "dim")
        return Row(_("The next hand's ante is {chips}.").format(chips=amount(view.rules.ante)))

    def _hint(self) -> str:
        view = self.view
        if m.AllIn() in self.legal():
            return _("Too few chips to call")
        if view.me.looked:
            return _("Seen: you pay double")
        if m.Look() in self.legal():
            return _("Blind: a look doubles what you pay")
        return _("No looking before lap {lap}").format(lap=view.rules.blind_laps + 1)

    @property
    def _choosing(self) -> bool:
        return bool(self.view.turn) and not (self.waiting or self.felt.cover)

    def coach_panel(self) -> list[Row] | None:
        """Where the coach and the log share a strip, the log has it unless there is a move to choose."""
        if self._choosing or not self.coaching:
            return super().coach_panel()
        return None if is_strip(self.panel.size.height) else [Row(_("The coach speaks on your turn."), "dim")]

    def toggle_coach(self) -> None:
        super().toggle_coach()
        if not (self._choosing or self.waiting):
            self.tell(_("The coach speaks on your turn.") if self.coaching else _("The coach is off."))


SCREEN = ZhaJinHuaScreen
