"""The third door: a page for a browser."""

from typing import Any

from aiohttp import web

from tui.net.room import Room


def add_routes(app: web.Application, room: Room[Any]) -> None:
    pass
