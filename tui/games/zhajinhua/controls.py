"""Zha Jin Hua's buttons, and the cover that lets several people share a keyboard.

At a shared table the felt shows what everyone may know, except between a person's lifting the cover and
their next move. So no bot's move and no end of a hand is ever acted out with private cards on the table.
"""

from collections.abc import Callable
from functools import partial

from rules.game import Seat
from rules.moves import Legal, Move
from rules.tuples import neighbour
from rules.zhajinhua import moves as m
from rules.zhajinhua.view import View
from tui.games.zhajinhua import _, help, labels, narration, talk
from tui.games.zhajinhua.autopilot import Autopilot
from tui.games.zhajinhua.felt import ZhaJinHuaFelt
from tui.games.zhajinhua.seat_menu import SeatMenu
from tui.live.controls import Controls
from tui.live.keys import Action, pair
from tui.live.sitting import Sitting
from tui.text.layout import Row, clip, tone_of, width
from tui.text.notation import amount

KEYS = {"look": "l", "call": "c", "compare": "v", "fold": "f", "all-in": "a"}
CALL_ON = "e"


class ZhaJinHuaControls(Controls[View]):
    #: Who last lifted the cover and so sits nearest, who is awaited behind it, and who is aimed at.
    near: Seat | None = None
    cover: Seat | None = None
    aim: Seat | None = None

    #: Whether the stakes are on offer one by one, as on a long ladder.
    raising = False

    def __init__(self, sitting: Sitting[View]) -> None:
        super().__init__(sitting)
        self.menu = SeatMenu(sitting)
        self.autopilot = Autopilot(sitting, lambda: bool(self.menu.step or self.cover or self._peeking))
        #: The hand and the phase that the table last came to rest in.
        self._rested: tuple[int, str] | None = None

    def felt(self) -> ZhaJinHuaFelt:
        return ZhaJinHuaFelt(self.near, self.cover, self.aim, self._challenge, self._scores_on_show)

    @property
    def _scores_on_show(self) -> bool:
        """A new hand takes the scoreboard away."""
        return bool(self.menu.step) and self._rested is not None and self._rested[0] == self.view.hand

    def _toggle_scores(self) -> None:
        self.menu.go("" if self._scores_on_show else "scores")
        self._rested = self.view.hand, self._rested[1] if self._rested else ""

    def touched(self) -> None:
        """At a shared table, another person's keys on their own turn stop nobody's calling."""
        sitting = self.sitting
        anothers_turn = sitting.shared and sitting.legal and self.view.turn not in self.autopilot.calling
        if not anothers_turn and sitting.key != CALL_ON:
            self.autopilot.stop_calling()
        self.autopilot.wind()

    # The cover

    def settled(self) -> None:
        sitting, view, turn, self.cover = self.sitting, self.view, self.view.turn, None
        if self._rested != (view.hand, view.phase):
            self.menu.go("scores" if view.phase == "over" else "")
        self._rested, self.near = (
            (view.hand, view.phase),
            self.near if self.near in self.seating.here else None,
        )
        self.autopilot.wind()
        if (
            not self.autopilot.move()
            and sitting.shared
            and turn
            and turn == sitting.person
            and turn != self.seating.viewer
        ):
            own = sitting.update(turn)
            # Nothing is secret from one who has seen no card and may not look, as in a forced blind lap.
            if m.Look() in own.legal or own.view.seats != sitting.update().view.seats:
                self._put_away(turn)
            else:
                self.near = turn
                sitting.look_from(turn)

    def _put_away(self, seat: Seat | None) -> None:
        """Puts private cards away, and waits for this person, if any."""
        self.cover = seat
        self.sitting.changed()
        self.sitting.look_from(None)

    def _peek(self, seat: Seat | None) -> None:
        if not (self.sitting.waiting or self.sitting.sending or self.view.turn):
            self._put_away(seat)

    @property
    def _peeking(self) -> bool:
        return bool(self.sitting.shared and self.view.seat and not self.view.turn)

    def _uncover(self) -> None:
        if self.sitting.in_time and self.cover:
            self.near, self.cover = self.cover, None
            self.sitting.changed()
            self.sitting.look_from(self.near)

    @property
    def legal(self) -> Legal:
        """None behind the cover. A click can still land there, on what was painted a moment before."""
        return self.sitting.legal if self.view.seat or not self.view.turn else ()

    def play(self, move: Move) -> bool:
        if self.cover or not super().play(move):
            return False
        self.aim, self.raising, self.menu.step = None, False, ""
        if self.sitting.shared and move in self.legal and not isinstance(move, m.Look):
            self.sitting.look_from(None)
        return True

    def answered(self, move: Move, *, made: bool) -> None:
        """A move that could not be saved may be tried again, and must then too be shown as all may see it."""
        if made:
            self.autopilot.move()
            return
        self.autopilot.stop()
        if self.view.turn and not self.view.seat:
            self._put_away(self.view.turn)

    # Picking a rival

    def _rivals(self) -> list[Seat]:
        """Those open to a compare, from left to right round the table."""
        seats = [move.seat for move in self.legal if isinstance(move, m.Compare)]
        return sorted(seats, key=lambda seat: (seat - self.view.me.seat) % len(self.view.seats))

    def _aim(self, seat: Seat | None) -> None:
        if self.sitting.in_time and seat in (None, *self._rivals()):
            self.aim = seat

    def _step_aim(self, by: int) -> None:
        if self.aim:
            self._aim(neighbour(self._rivals(), self.aim, by))

    def _challenge(self, seat: Seat) -> None:
        """A first click on a rival picks them, and a second compares. A click on one's own cards looks."""
        if seat == self.aim:
            self.play(m.Compare(seat))
        elif seat in self._rivals():
            self._aim(seat)
        elif seat == self.view.seat and m.Look() in self.legal:
            self.play(m.Look())

    # Keys

    def buttons(self) -> list[Action]:
        view = self.view
        if self.sitting.waiting:
            # Judged before the event in progress, or the button would give a compare away.
            view = self.sitting.frame.before or view
            watching = (
                self.seating.here
                and view.lap
                and not view.winners
                and not set(view.live) & set(self.seating.here)
            )
            return (
                [Action("s space", _("Skip to the result"), self._skip, "skip")]
                if watching
                else self._ahead()
            )
        if self._scores_on_show and view.phase == "between":
            return self.menu.buttons(self.columns)
        if self.cover:
            name = clip(self.seating.name(self.cover), 30)
            return [Action("i", _("I am {name}").format(name=name), self._uncover, "identify", key_only=True)]
        if self.aim:
            short = narration.abreast(self.seating, self._rivals(), self.columns - 2)
            rivals = [
                Action(str(seat), short.name(seat), partial(self.play, m.Compare(seat)))
                for seat in self._rivals()
            ]
            return [*rivals, self._cancel] if self.on_page else rivals
        if view.turn:
            return self.moves(self.legal) if self.legal else self._ahead()
        if self._peeking:
            return [Action("enter space", _("Hide my cards"), partial(self._peek, None)), *self._show()]
        return self._between_hands()

    def _ahead(self) -> list[Action]:
        """While the others play. These keys skip no animation, for that would bring the turn at once."""
        view, me = self.view, self.seating.viewer
        if self.sitting.shared or not me or me == view.turn or me not in view.live or view.winners:
            return []
        if self.autopilot.folding:
            stay = Action(
                "u backspace", _("Stay in"), partial(self.autopilot.fold_ahead, False), repeats=True
            )
            return [stay, Action("f", None, lambda: None, "fold", repeats=True)]
        return [Action("f", _("Fold ahead"), partial(self.autopilot.fold_ahead, True), "fold", repeats=True)]

    def _between_hands(self) -> list[Action]:
        actions, seating = [], self.seating.brief(8)
        if dealer := self.menu.maker(m.Deal()):
            deal = self.move("space d enter", _("Deal"), m.Deal())
            actions.append(deal._replace(run=partial(self.sitting.play, m.Deal(), dealer)))
        if broke := self.menu.maker(m.Rebuy()):
            text = _("Rebuy: {name}") if self.sitting.shared else _("Rebuy ({chips})")
            label = text.format(name=seating.name(broke), chips=amount(self.view.rules.chips))
            actions.append(Action("r", label, partial(self.menu.play, m.Rebuy()), "rebuy"))
        if self.menu.maker(m.SitIn()) and not self.sitting.shared:
            actions.append(Action("i", _("Sit in"), partial(self.menu.play, m.SitIn()), "sit-in"))
        return [*actions, *(self._peeks(self.columns - 18 * len(actions)) or self._show())]

    def _show(self) -> list[Action]:
        """At a shared table this is behind the cover, so that nobody shows another's cards."""
        me = self.view.seat
        may = me and m.Show() in self.sitting.update(me).legal
        return [Action("w", _("Show my cards"), partial(self._turn_over, me), "show")] if me and may else []

    def _turn_over(self, seat: Seat) -> None:
        if self.sitting.play(m.Show(), seat) and self.sitting.shared:
            self.sitting.look_from(None)

    def _peeks(self, cells: int) -> list[Action]:
        """When a hand is over, each person in it may see what they alone are shown."""
        seats = [seat for seat in self.seating.here if self.sitting.shared and self.view.seats[seat - 1].held]
        short = narration.abreast(self.seating, seats, cells)
        return [Action(str(seat), short.name(seat), partial(self._peek, seat)) for seat in seats]

    def moves(self, legal: Legal) -> list[Action]:
        """Labels shorten as the stakes grow, until the row fits."""
        if self.raising:
            raises = (move for move in legal if isinstance(move, m.Raise))
            stakes = [
                Action(str(n), amount(move.rung * self.view.rules.ante), partial(self.play, move))
                for n, move in enumerate(raises, 1)
            ]
            return [*stakes, Action("escape backspace", _("Cancel"), partial(self._offer_stakes, False))]
        for brevity in range(3):
            actions = self._moves(legal, brevity)
            if sum(width(action.label or "") + 4 for action in actions) < self.columns:
                break
        return [*actions, *self._not_open(actions)]

    def _not_open(self, shown: list[Action]) -> list[Action]:
        """The key of a move that is not open has no button, but the rules will say why."""
        view = self.view
        rungs = view.rules.rungs
        higher = next((rung for rung in rungs if rung > view.rung), rungs[-1])
        moves = {"l": m.Look(), "c": m.Call(), "r": m.Raise(higher), "x": m.Raise(rungs[-1]), "a": m.AllIn()}
        moves["v"] = m.Compare(view.rivals[0])
        taken = {key for action in shown for key in action.keys.split()}
        return [self.move(key, None, move) for key, move in moves.items() if key not in taken]

    def _moves(self, legal: Legal, brevity: int) -> list[Action]:
        """Each button says what its move costs. One stands for all compares, and one for a long ladder."""
        view, actions = self.view, dict[str, Action]()
        raises = [move for move in legal if isinstance(move, m.Raise)]
        for move in (move for move in legal if isinstance(move, Move)):
            keys, chips, name = KEYS.get(move.verb, ""), view.cost(move), move.verb
            label = labels.priced(move, view.rules.ante, chips, blind=not view.me.looked)
            if brevity and chips:
                verb = "▲" if brevity == 2 and move in raises else labels.verb_name(move.verb)
                label = f"{verb} {chips}" if brevity == 2 else f"{verb} ({amount(chips)})"
            run: Callable[[], object] = partial(self.play, move)
            if isinstance(move, m.Compare):
                run = partial(self._aim, self._rivals()[0])
            elif move in raises[1:]:
                keys, name = "x", "raise-to-top"
                if len(raises) > 2:
                    label, run = _("Higher…"), partial(self._offer_stakes, True)
            elif isinstance(move, m.Raise):
                # Digits are for seats: `v 2`, typed before compares are open, must not raise.
                keys = "r x" if move.rung == view.rules.rungs[-1] else "r"
            actions[keys] = Action(keys, label, run, name)
        return list(actions.values())

    def _offer_stakes(self, wanted: bool) -> None:
        self.raising = wanted and self.sitting.in_time

    def _call_on(self) -> None:
        if (seat := self.view.seat) and m.Call() in self.legal and self.play(m.Call()):
            self.autopilot.call_on(seat)

    def pointed_at(self) -> int | None:
        return self._rivals().index(self.aim) if self.aim else None

    def keys(self) -> list[Action]:
        keys = super().keys()
        if self.aim:
            picking = [
                *pair("left up shift+tab", "right down tab", _("Pick"), self._step_aim),
                Action("enter v space", _("Compare"), partial(self._challenge, self.aim), "compare"),
                self._cancel,
            ]
            return [*(key._replace(label=None) if self.on_page else key for key in picking), *keys]
        if m.Call() in self.legal and not self.cover:
            keys.append(Action(CALL_ON, _("Call on"), self._call_on, "call-on"))
        elif self.view.phase == "between" and self.seating.here and not self._scores_on_show:
            label = _("Stop auto") if self.autopilot.dealing else _("Auto deal")
            keys.append(Action("o", label, self.autopilot.toggle_dealing, "auto-deal"))
        if self._scores_on_show:
            keys.append(
                Action(
                    "b" if self.view.phase == "over" else "b escape",
                    _("Table"),
                    self._toggle_scores,
                    "scores",
                )
            )
        else:
            keys.append(Action("b", _("Scores"), self._toggle_scores, "scores"))
        if self.cover and self.view.turn is None:
            keys.append(Action("escape", _("Cancel"), partial(self._peek, None)))
        if self.sitting.shared:
            # Enter is the last person's key as often as the next one's, so here only the arrows pick a move.
            keys.append(Action("enter", None, lambda: None))
        return keys

    @property
    def _cancel(self) -> Action:
        return Action("escape backspace", _("Cancel"), partial(self._aim, None))

    def _skip(self) -> None:
        self.sitting.tempo = 0

    def key_help(self) -> list[Row]:
        cover = Row(
            _("At a shared table: lift the cover; and after a hand, see your own cards."), lead="i 1-6"
        )
        return [
            Row(_("Deal the next hand."), lead=_("space")),
            Row(_("Look, call, fold, go all in."), lead="l c f a"),
            Row(_("Raise one step, or to the top. A number in brackets is what a move costs."), lead="r x"),
            Row(_("Compare: pick a rival with the arrows and Enter, or by seat number."), lead="v"),
            Row(_("Skip to the result, once you are out of the hand."), lead="s"),
            Row(_("Call to the end: on every turn, until someone raises or you press a key."), lead="e"),
            Row(_("Before your turn: fold when it comes, or stay in after all."), lead="f u"),
            Row(_("After a hand: show your cards, or buy in again if you are broke."), lead="w r"),
            Row(_("Deal on by itself, three seconds after each hand."), lead="o"),
            Row(_("The scoreboard. Between hands, players join, sit out and leave there."), lead="b"),
            *([] if self.on_page else [cover]),
        ]

    # Words

    def scoreboard(self) -> tuple[str, str]:
        view = self.view
        text = _("Hand {number} of {all}") if view.rules.hands else _("Hand {number}")
        score = text.format(number=amount(view.hand), all=amount(view.rules.hands)) if view.hand else ""
        return help.in_brief(view.rules), score

    def status(self) -> Row:
        view, seating = self.view, self.seating.brief()
        if self.autopilot.folding and view.seat in view.live:
            return Row(_("You will fold when your turn comes."), "accent")
        if self.autopilot.calling and not self.sitting.legal:
            return Row(_("Calling to the end. Any key stops it."), "accent")
        if self.sitting.waiting:
            return Row()
        if self._scores_on_show and view.phase == "between":
            return self.menu.status()
        if self.raising and view.turn:
            return Row(_("Raise the stake to what?"), "accent")
        if waiting_for := self._what_is_lacking():
            return Row(waiting_for, "accent")
        if self.cover:
            return Row(_("Nobody's cards are showing."), "dim")
        if self.aim:
            text = _("Pay {chips} to compare with {name}?")
            chips = amount(view.cost(m.Compare(self.aim)))
            question = text.format(chips=chips, name=seating.name(self.aim))
            return Row(question, "accent", right=_("A tie loses"))
        if self.sitting.company and not (view.hand and view.winners) and not view.turn:
            return Row(_("The hand starts when all who are here are ready."), "dim")
        if view.turn and view.turn not in seating.here:
            return Row(_("Waiting for {name}.").format(name=seating.name(view.turn)), "dim")
        if view.turn and not view.seat:
            return Row()
        if view.turn and view.seat:
            text = _("{name}, your move.") if self.sitting.shared else _("Your move.")
            odds = _("{chips} to win {pot}.") if m.Call() in self.legal else ""
            odds = odds.format(chips=amount(view.cost(m.Call())), pot=amount(view.pot))
            move = _("{0} {1}").format(text.format(name=seating.name(view.seat)), odds).rstrip()
            return Row(move, right=self._hint())
        if self.sitting.shared and view.seat:
            return Row(narration.net_text(view.me.net), tone_of(view.me.net))
        if self._peeks(self.columns):
            return Row(_("Press your number to see your cards."))
        if remark := talk.remark(self.sitting.update().view, seating):
            return Row(remark)
        if view.phase == "over" and self.sitting.company:
            return Row(_("The game is over."), "dim")
        if view.phase == "over":
            return Row(_("A new game has the same rules and the same company."), "dim")
        if not view.hand:
            return Row(_("New to the game? Press ? for the rules, and g for a coach."), "dim")
        return Row(_("The next hand's ante is {chips}.").format(chips=amount(view.rules.ante)))

    def _what_is_lacking(self) -> str:
        """Between hands, if that is why the people here cannot simply play on."""
        view, here = self.view, self.seating.here
        if view.phase != "between" or not here or self.cover or self._peeking:
            return ""
        if all(view.purses[seat - 1].resting for seat in here):
            return _("You are sitting out.")
        if (broke := self.menu.maker(m.Rebuy())) and not view.purses[broke - 1].resting:
            return _("{name} could not pay another ante.").format(name=self.seating.brief().name(broke))
        if not self.menu.maker(m.Deal()) and self.legal:
            return _("A hand needs two players. Add one at the scoreboard.")
        return ""

    def _hint(self) -> str:
        view = self.view
        if m.AllIn() in self.legal:
            return _("Too few chips to call")
        if view.me.looked:
            return _("Seen: you pay double")
        if m.Look() in self.legal:
            return _("Blind: a look doubles what you pay")
        return _("No looking before lap {lap}").format(lap=view.rules.blind_laps + 1)

    @property
    def _choosing(self) -> bool:
        return bool(self.view.turn and self.legal)

    def coach_job(self) -> "partial[list[Row]] | None":
        return super().coach_job() if self._choosing else None

    def coach_panel(self, advice: list[Row], *, alone: bool) -> list[Row] | None:
        """Where the coach and the log share a strip, the log has it unless there is a move to choose."""
        if self._choosing or not self.coaching:
            return super().coach_panel(advice, alone=alone)
        return None if alone else [Row(_("The coach speaks on your turn."), "dim")]

    def toggle_coach(self) -> None:
        super().toggle_coach()
        if not (self._choosing or self.sitting.waiting):
            self.sitting.tell(
                _("The coach speaks on your turn.") if self.coaching else _("The coach is off.")
            )
