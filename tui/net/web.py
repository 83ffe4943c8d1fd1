"""The web server in front of two of a room's doors. It answers only to its own names, and its own page."""

from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from aiohttp import web

from tui.live.catalogue import Catalogue
from tui.net import json_door, page_door
from tui.net.room import Room

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-cache",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Server": "Paizhuo",
}


def application(
    room: Room[Any], games: Catalogue, names: Collection[str], public_url: str
) -> web.Application:
    """`names` are the addresses and host names by which guests may reach it."""

    @web.middleware
    async def guard(
        request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        # Another site's page can open a websocket here, or point its own name at this address.
        host, origin = request.headers.get("Host", "").lower(), request.headers.get("Origin")
        if _name_in(host) not in names:
            raise web.HTTPForbidden(text="This room is not at that host name.\n")
        if origin is not None and origin.lower() not in (f"http://{host}", _origin_of(public_url)):
            raise web.HTTPForbidden(text="This room does not take connections from that origin.\n")
        return await handler(request)

    async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_HEADERS)

    app = web.Application(middlewares=[guard], client_max_size=1024)
    app.on_response_prepare.append(add_headers)
    app.router.add_get("/table", partial(json_door.serve, room))
    page_door.add_routes(app, room, games)
    return app


def _name_in(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def _origin_of(url: str) -> str | None:
    return f"https://{urlsplit(url).netloc.lower().removesuffix(':443')}" if url else None
