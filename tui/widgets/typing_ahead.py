"""Words that are typed close behind the key that opens a text field must reach the field.

Textual hands each key to the screen that is on top when the key is read. So in a burst, as after a stall on
a network, the words would be taken for that screen's own keys. The app therefore reads no further key until
one that may open a field has had its effect.
"""

import asyncio
from contextlib import suppress

from textual.app import App

from tui.internals import caught_up

_MOVING = {"up", "down", "left", "right", "pageup", "pagedown", "home", "end"}
# Seconds. A room that does not answer must not take the keyboard away, and with it the way out.
LONGEST_WAIT = 5


class OpensFields:
    """For a screen that has such keys. One that closes a field counts too: another may be opened next."""

    def opens_field(self, key: str) -> bool:
        """Whether this key may. Saying so of one that does not costs a few milliseconds."""
        return key not in _MOVING

    @property
    def pending(self) -> asyncio.Task[None] | None:
        """What must end before the screen acts on a key, such as a move on its way to the disk."""
        return None


async def until_at_rest(app: App[None]) -> None:
    """Waits until the screen on top has dealt with its keys, and so has any screen that they led to."""
    with suppress(TimeoutError):
        await asyncio.wait_for(_rest(app), LONGEST_WAIT)


async def _rest(app: App[None]) -> None:
    while app.screen_stack:
        top = app.screen
        for node in filter(None, (top.focused, top)):
            await caught_up(node)
        if top.is_running and isinstance(top, OpensFields) and (pending := top.pending):
            await asyncio.shield(pending)
        elif app.screen_stack[-1:] == [top]:
            return
