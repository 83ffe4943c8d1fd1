"""Blackjack's buttons and its status line."""

from functools import partial

from msgspec.structs import replace

from rules.blackjack import moves as m
from rules.blackjack.house_rules import Rules
from rules.blackjack.view import View
from rules.moves import Legal, Move, choice
from tui.games.blackjack import _, help, narration, position
from tui.games.blackjack.felt import BlackjackFelt
from tui.games.blackjack.stake import Stake
from tui.games.blackjack.training import Training
from tui.live.keys import Action, pair
from tui.live.sitting import Sitting
from tui.text.layout import Row, dotted, width
from tui.text.notation import amount

KEYS: dict[type[Move], str] = {
    m.Hit: "h",
    m.Stand: "s",
    m.Double: "d",
    m.Split: "p",
    m.Surrender: "r",
    m.Insure: "i",
    m.Decline: "n",
    m.Deal: "space d",
    m.Restart: "a",
    m.SitOut: "o",
}
STEPS = (("left", "right", 1), ("down", "up", 10), ("-", "+ =", 100))
HAND_MOVES = (m.Hit(), m.Stand(), m.Double(), m.Split(), m.Surrender())
# The cells for the status and its hints together, in the smallest window.
STATUS_ROOM = 74
SIMPLE_KEYS = KEYS | {m.Hit: "h 1", m.Stand: "s 0"}


def key_of(rules: Rules, move: Move) -> str:
    return (SIMPLE_KEYS if rules.table == "simple" else KEYS)[type(move)]


class BlackjackControls(Training):
    def __init__(self, sitting: Sitting[View]) -> None:
        super().__init__(sitting)
        self.stake: Stake | None = None
        self._down_card_hidden = True
        # The seat, the round and the chips that the stake is for.
        self._occasion: object = None
        self._last_round: View | None = None

    def felt(self) -> BlackjackFelt:
        return BlackjackFelt(
            self._down_card_hidden,
            ("v", self._turn_down_card) if self.sitting.seating.here else None,
            tuple(self.stake.bets) if self.stake else (),
            self.counting,
            self._lingering(),
        )

    def _lingering(self) -> View | None:
        """In a room, the round that another's bet has cleared away, until this guest has bet too."""
        view, last = self.view, self._last_round
        hands = [hand for place in view.seats for hand in place.hands]
        if hands and all(hand.outcome for hand in hands):
            self._last_round = replace(view, phase="between")
        waits = self.sitting.company and self.sitting.seating.here and view.phase == "betting" and view.is_due
        return last if waits and last and last.round == view.round - 1 else None

    def play(self, move: Move) -> bool:
        sent = super().play(move)
        if sent:
            self._down_card_hidden |= move == m.Deal()
        return sent

    def answered(self, move: Move, *, made: bool) -> None:
        """These moves are no news to others, but here they bring up a bet that has yet to be seen."""
        super().answered(move, made=made)
        if made and (move == m.Restart() or (self.sitting.shared and isinstance(move, m.Bet | m.SitOut))):
            self.sitting.changed()

    def settled(self) -> None:
        """Another's bet, or a line of chat, leaves a bet that is half typed as it is."""
        view, bets = self.view, choice(self.sitting.legal, m.Bet)
        occasion = bets and (view.seat, view.round + (view.phase == "between"), view.chips)
        if occasion != self._occasion:
            spots = view.rules.spots(len(view.seats))
            self.stake = Stake(bets.ranges[0], view.last_bets, int(view.chips), spots) if bets else None
            self._occasion = occasion
            if bets:
                self.check_ramp()

    def types(self, key: str) -> bool:
        """Also while the round's end is still being shown, for a bet may be typed ahead of that."""
        return key in "0123456789.,+-=" and bool(choice(self._open_moves, m.Bet))

    @property
    def _open_moves(self) -> Legal:
        """Whether or not the felt has caught up."""
        return self.sitting.update(self.sitting.person).legal

    def scoreboard(self) -> tuple[str, str]:
        view = self.view
        score = _("Chips {chips}").format(chips=amount(view.chips))
        if len(view.seats) > 1 and self.seating.viewer not in self.seating.people:
            score = _("Round {number}").format(number=amount(view.round + (view.phase == "between")))
        return help.in_brief(view.rules), score

    def status(self) -> Row:
        if self.sitting.waiting:
            return Row()
        if self.question and self.sitting.legal:
            return self.quiz_status()
        asked = position.awaited(self.view, self.seating.brief())
        if not self.stake:
            return Row(asked)
        text = "{low}–{high}" if self.on_page else _("Type {low} to {high}")
        limits = text.format(low=amount(self.stake.limits[0]), high=amount(self.stake.limits[-1]))
        if len(self.stake.bets) > 1 and self.on_page:
            spot = _("Changing spot {number}").format(number=self.stake.spot + 1)
            return Row(asked, right=dotted(self.outlook(), spot, limits))
        if len(self.stake.bets) > 1:
            limits = _("Tab: next spot")
        hints = dotted(self.outlook(), limits)
        return Row(asked, right=hints if width(asked + hints) <= STATUS_ROOM else self.outlook() or limits)

    def buttons(self) -> list[Action]:
        """The shuffle that another's bet sets off interrupts nobody's typing."""
        if self.stake and self.sitting.company and self.sitting.animating and not self.question:
            view = self.view
            if view.phase == "betting" and view.is_due and choice(self._open_moves, m.Bet):
                return self._bets(self.stake)
        return super().buttons()

    def moves(self, legal: Legal) -> list[Action]:
        if self.stake:
            return self._bets(self.stake)
        rules, in_play = self.view.rules, not self.view.taking_bets
        shown = [move for move in legal if isinstance(move, Move)]
        # A closed move has no button, but its key is answered with the rule that closes it.
        closed = [move for move in HAND_MOVES if move not in legal] if in_play else []
        return [
            *(self.move(key_of(rules, move), narration.verb_name(move.verb), move) for move in shown),
            *(self.move(key_of(rules, move), None, move) for move in closed),
        ]

    def _bets(self, stake: Stake) -> list[Action]:
        view, several = self.view, len(stake.bets) > 1
        # The amount has room to grow, so that the steps beside it stay under the pointer.
        chips = stake.text(marked=not self.on_page)
        label = _("Bet {chips}").format(chips=chips.ljust(len(amount(stake.limits[-1]))))
        actions = [Action("enter b", label, partial(self._place, stake), "bet")]
        if last := view.last_bets:
            possible = all(bet in stake.limits for bet in last) and sum(last) <= view.chips
            again = self.move("space", _("Same bet") if possible else None, m.Bet(*last))
            actions.append(again._replace(name="same-bet"))
        if by_ramp := self.ramp_move(len(stake.bets)):
            # Sitting out has its own button.
            ramp = self.move("u", _("Ramp bet") if isinstance(by_ramp, m.Bet) else None, by_ramp)
            actions.append(ramp._replace(name="ramp-bet"))
        for less, more, step in STEPS:
            actions += pair(less, more, str(step), stake.step, step)
        if stake.most_spots > 1 and not self.on_page:
            # Alone, the table stays as simple as it can be: the help names this key.
            actions.append(_spots(stake, shown=several or len(view.seats) > 1))
        if len(view.seats) > 1:
            actions.append(self.move(KEYS[m.SitOut], narration.move_name(m.SitOut), m.SitOut()))
        actions += [Action(key, None, partial(self._type, stake, key)) for key in "0123456789.,"]
        # Enter always places the bet, so Tab must not pick another button.
        return [
            *_fitted(actions, self.columns),
            Action("backspace delete", None, stake.erase),
            Action("tab", None, partial(stake.next_spot, 1)),
            Action("shift+tab", None, partial(stake.next_spot, -1)),
        ]

    def _type(self, stake: Stake, key: str) -> None:
        """At `simple`, a 1 or 0 that was pressed before the round was seen to end was a hit or a stand."""
        if not (self.view.rules.table == "simple" and key in "01" and not self.sitting.in_time):
            stake.type(key)

    def _place(self, stake: Stake) -> None:
        if not stake.is_whole:
            self.sitting.tell(_("A bet is a whole number of chips."), bad=True)
            return
        stake.typing = False  # If this amount is refused, the next digit starts a new one.
        self.play(stake.move)

    def keys(self) -> list[Action]:
        keys = super().keys()
        if self.view.rules.banker and self.view.dealer.hole:
            keys.append(Action("v", _("Turn"), self._turn_down_card, "turn"))
        if (
            self.on_page
            and (stake := self.stake)
            and stake.most_spots > 1
            and self.buttons()
            and not self.question
        ):
            keys.append(_spots(stake, shown=True))
            if len(stake.bets) > 1:
                keys.append(Action("z", _("Next spot"), partial(stake.next_spot, 1)))
        return keys

    def key_help(self) -> list[Row]:
        rules = self.view.rules
        rows = [
            Row(_("Type a bet, and place it."), lead="0-9 enter"),
            Row(_("Change the bet by 1, by 10 and by 100."), lead="←→ ↓↑ - +"),
            Row(_("Repeat the last bet."), lead=_("space")),
            Row(_("Hit, stand."), lead="h s  1 0" if rules.table == "simple" else "h s"),
        ]
        if not rules.banker:
            spots = _("Bet on one more spot, up to {count}. Tab goes from spot to spot.")
            if self.on_page:
                spots = _("Bet on one more spot, up to {count}.")
            rows.insert(3, Row(spots.format(count=rules.spots(len(self.view.seats))), lead="x"))
        if len(self.view.seats) > 1:
            rows.insert(4, Row(_("Sit this round out."), lead="o"))
        if rules.casino:
            rows += [Row(_("Double, split."), lead="d p"), Row(_("Insure, or not."), lead="i n")]
        if rules.surrender:
            rows.append(Row(_("Surrender."), lead="r"))
        if rules.banker:
            rows.insert(0, Row(_("Deal."), lead="d " + _("space")))
            rows.append(Row(_("Turn your down card over, and back."), lead="v"))
        if rules.penetration and not self.sitting.company:
            rows.append(
                Row(_("Your bet ramp: how much to bet at each count, and what that earns."), lead="m")
            )
        if rules.penetration and self.has_coach and not self.sitting.profile.is_guest:
            rows.append(Row(_("Bet what your ramp says, while that is on show."), lead="u"))
        return [*rows, *self.training_help()]

    def _turn_down_card(self) -> None:
        self._down_card_hidden = not self._down_card_hidden


def _spots(stake: Stake, *, shown: bool) -> Action:
    label = _("Add spot") if len(stake.bets) < stake.most_spots else _("One spot")
    return Action("x", label if shown else None, stake.add_spot, "spots")


def _fitted(actions: list[Action], columns: int) -> list[Action]:
    """Steps lose their buttons, the least useful first, until the row fits. Their keys still work."""

    def cells(action: Action) -> int:
        sign = _("space") if action.key == "space" else action.key if action.key == "enter" else "→"
        return 0 if action.label is None else width(f" {sign} {action.label} ") + 1 if action.label else 1

    for hidden in (("left", "right"), ("-", "+"), ("space",), ("down", "up"), ("u",)):
        if sum(map(cells, actions)) >= columns:
            actions = [each._replace(label=None) if each.key in hidden else each for each in actions]
    return actions
