"""House rules: the keys that a table takes, and the values that each may have."""

import re
from collections.abc import Mapping
from typing import Any, Self

import msgspec
from msgspec import Struct, inspect, structs

from rules.moves import folded
from rules.refusal import Refusal

Value = bool | int | float | str

_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """A game's rule keys are the fields of its subclass.

    Each is a bool, a Literal, a number with both bounds, or text with examples. The command line, the form
    and the loader all read what is allowed from that one declaration.
    """

    def open_keys(self) -> tuple[str, ...]:
        """The keys that may be changed at this table."""
        return self.__struct_fields__

    def changed(self, changes: Mapping[str, Value]) -> Self | Refusal:
        """These rules with some keys changed. A game whose keys depend on each other extends this."""
        return structs.replace(self, **changes)


class Between(Struct, frozen=True):
    """The bounds of a number, both included."""

    low: int | float
    high: int | float


def allowed(rules: Rules, key: str) -> tuple[Value, ...] | Between:
    match inspect.type_info(_type_of(rules, key)):
        case inspect.BoolType():
            return (True, False)
        case inspect.LiteralType():
            return tuple(_type_of(rules, key).__args__)
        case inspect.UnionType():  # A Literal, or else something of the player's own making.
            return tuple(_type_of(rules, key).__args__[0].__args__)
        case inspect.Metadata(extra_json_schema={"examples": examples}):  # Text, and its usual values.
            return tuple(examples)
        case inspect.IntType(ge=low, le=high) | inspect.FloatType(ge=low, le=high):
            assert low is not None and high is not None
            return Between(low, high)
    raise TypeError(key)


def takes_text(rules: Rules, key: str) -> bool:
    """Whether more is allowed than `allowed` lists. Then `Rules.changed` judges it."""
    return isinstance(inspect.type_info(_type_of(rules, key)), inspect.Metadata)


def spelled(value: Value | Between | tuple[Value, ...]) -> str:
    """A value, or the values allowed, as they are typed."""
    if isinstance(value, Between):
        return f"{value.low}..{value.high}"
    if isinstance(value, tuple):
        return ", ".join(map(spelled, value))
    return str(value).lower()


def read_changes(rules: Rules, typed: Mapping[str, str]) -> dict[str, Value] | Refusal:
    """Keys and values as people type them, made ready for `Rules.changed`."""
    changes: dict[str, Value] = {}
    for typed_key, text in typed.items():
        key = folded(typed_key).replace("-", "_")
        if key not in rules.open_keys():
            return Refusal("unknown-rule", (typed_key, ", ".join(rules.open_keys())))
        value = _read(rules, key, folded(text))
        if value is None:
            return Refusal("bad-rule", (key, text, spelled(allowed(rules, key))))
        changes[key] = value
    return changes


def _read(rules: Rules, key: str, text: str) -> Value | None:
    kind = _type_of(rules, key)
    if takes_text(rules, key):
        return text
    if re.fullmatch(r"[1-9]\d{0,2}([,_]\d{3})+", text):
        text = re.sub("[,_]", "", text)
    elif re.fullmatch(r"[1-9]\d*\.\d{3}", text):
        return None  # One, or a thousand?
    elif share := re.fullmatch(r"(\d{1,3}) ?%", text):
        text = str(int(share[1]) / 100)
    elif text.startswith("."):
        text = "0" + text
    try:
        value: Value = msgspec.convert(_SWITCH.get(text, text) if kind is bool else text, kind, strict=False)
    except msgspec.ValidationError:
        return None
    return value


def _type_of(rules: Rules, key: str) -> Any:
    return next(field.type for field in structs.fields(rules) if field.name == key)
