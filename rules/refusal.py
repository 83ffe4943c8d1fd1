"""How the rules say no."""

from msgspec import Struct


class Refusal(Struct, frozen=True):
    """Why something was not done: a code, and the values that a message about it needs. Never prose."""

    code: str
    values: tuple[int | str, ...] = ()
