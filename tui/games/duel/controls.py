"""The duel's buttons."""

from functools import partial

from rules.duel import events as e
from rules.duel.cards import HAND, REVERSE
from rules.duel.moves import Play, Rematch
from rules.duel.view import View
from rules.moves import Legal, Move
from rules.tuples import neighbour
from tui.games.duel import _, narration
from tui.games.duel.felt import DuelFelt
from tui.games.duel.sides import Duellist, chooser, duellists, on_show
from tui.live.controls import Controls
from tui.live.keys import Action, pair
from tui.text.layout import Row


class DuelControls(Controls[View]):
    #: The card that the arrows have raised.
    cursor: str | None = None
    # Between friends: whether the guest has taken the keyboard over from the host.
    _guest_is_here = False

    def felt(self) -> DuelFelt:
        return DuelFelt(self.cursor, self._clicked)

    def scoreboard(self) -> tuple[str, str]:
        ties = _("ties go to no one") if self.view.rules.ties == "void" else _("ties go to the guest")
        return ties, narration.score(self.view, self.seating)

    def status(self) -> Row:
        view, who, sides = self.view, self._chooser, duellists(self.view, self.seating)
        if self._revealing:
            return Row()
        if view.winner:
            return narration.round_result(view, self.seating)
        if who is None:
            awaited = next(each for each in sides if not each.side.down)
            return Row(_("Waiting for {name}.").format(name=awaited.name), "dim")
        ask = _("{name}, press {key} first.") if self._changing_hands else _("{name}, press your card's key.")
        key = dict(self.sitting.profile.settings.keys).get("identify", "i").split()[0]
        ask = _("Pick a card.") if who.you else ask.format(name=who.name, key=key)
        if on_show(view, self.seating).winner:
            return Row(
                narration.sentences(_("Round {round} is next: high wins.").format(round=view.round), ask)
            )
        other = next(each for each in sides if each != who)
        text = narration.sentences(narration.card_down(other) if other.side.down else "", ask)
        opening = (view.match, view.round, view.turn) == (1, 1, 1) and who.you and not self.on_page
        return Row(text, right=_("New here? Press ? for the rules") if opening else "")

    def buttons(self) -> list[Action]:
        """The cards stay open while a bot chooses: in a duel neither side waits for the other."""
        if self.view.winner or self._revealing:
            return super().buttons()
        if not (who := self._chooser):
            return []
        if self._changing_hands:
            return [
                Action("i", _("I am {name}").format(name=who.name), self._identify, "identify", key_only=True)
            ]
        keys = [
            Action(card.lower(), None, partial(self._lay, card), f"play-{card.lower()}")
            for card in dict.fromkeys(HAND)
        ]
        if self.on_page:
            return self._card_buttons(keys)
        if self.sitting.shared:
            pointing = "1-6/r left right tab shift+tab enter"
            return [*keys, Action(pointing, _("Lay a card, unseen"), self._keys_only, key_only=True)]
        picking = pair("left shift+tab", "right tab", _("Pick"), self._step)
        picking.append(Action("1-6", _("Play a number"), partial(self._step, 1)))
        if REVERSE in who.side.hand:
            picking.append(keys.pop()._replace(label=_("Reverse")))
        if self.cursor is None:
            # Enter first raises a card, so that one Enter too many never plays one.
            return [*keys, *picking, Action("enter", None, partial(self._step, 1))]
        return [
            *keys,
            *picking,
            Action("enter space", narration.playing(self.cursor), partial(self._lay, self.cursor)),
        ]

    def _card_buttons(self, keys: list[Action]) -> list[Action]:
        """A button for each card in the hand. The arrows and Enter work as they do at a terminal."""
        named = [
            key._replace(label=narration.playing(card)) if card in self._hand else key
            for key, card in zip(keys, dict.fromkeys(HAND), strict=True)
        ]
        enter = partial(self._lay, self.cursor) if self.cursor else partial(self._step, 1)
        steps = (Action(key, None, partial(self._step, by)) for key, by in (("left", -1), ("right", 1)))
        return [*named, *steps, Action("enter", None, enter)]

    def moves(self, legal: Legal) -> list[Action]:
        return [self.move("m", _("Rematch"), Rematch())]

    def key_help(self) -> list[Row]:
        play = _("Play that card at once.")
        if self.sitting.shared:
            play = _("Lay that card unseen, the guest after pressing i. Arrows would show it.")
        after = Row(_("After a match: a rematch with roles swapped, or the review."), lead="m v")
        return [Row(play, lead="1-6 r"), Row(_("Rematch"), lead="m") if self.on_page else after]

    def answered(self, move: Move, *, made: bool) -> None:
        self._guest_is_here &= not made

    @property
    def _chooser(self) -> Duellist | None:
        return chooser(self.view, self.seating)

    @property
    def _changing_hands(self) -> bool:
        """Until the guest says that they have the keyboard, a card's key is the host's second tap."""
        return self.sitting.shared and self.view.host.down and not self._guest_is_here

    @property
    def _revealing(self) -> bool:
        """Whether the felt has yet to show the end of a turn."""
        both_down = self.view.host.down and self.view.guest.down
        return both_down or (
            self.sitting.animating and not isinstance(self.sitting.frame.event, e.CardPlayed)
        )

    @property
    def _hand(self) -> list[str]:
        return list(dict.fromkeys(who.side.hand)) if (who := self._chooser) else []

    def _identify(self) -> None:
        self._guest_is_here = True

    def _lay(self, card: str) -> None:
        if card in self._hand:
            self.cursor = None if self.play(Play(card)) else self.cursor
        elif self.sitting.in_time:
            spent = (
                _("That card is spent. Choose another.") if self.sitting.shared else narration.none_left(card)
            )
            self.sitting.tell(spent, bad=True)

    def _clicked(self, card: str) -> None:
        if self._chooser:
            self._keys_only() if self.sitting.shared else self._lay(card)

    def _step(self, by: int) -> None:
        if (hand := self._hand) and self.sitting.in_time:
            self.cursor = neighbour(hand, self.cursor, by) if self.cursor else hand[0 if by > 0 else -1]

    def _keys_only(self) -> None:
        self.sitting.tell(_("A pointer would give your card away. Hide your hand and press 1-6 or r."))
