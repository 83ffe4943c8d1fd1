"""The pictures that a browser lays over the felt.

A picture gets an address only by being painted on a guest's felt, which is painted from what that guest may
know. The address is random, so a card that is face down has none, and none can be worked out.
"""

import asyncio
import secrets
from functools import lru_cache
from io import BytesIO
from typing import cast

from aiohttp import web
from textual.geometry import Size

from tui.paint.canvas import Photo, PixelArt
from tui.paint.look import Colour
from tui.paint.photos import rendered
from tui.paint.pixel_art import svg

# The pixels across a cell on a phone with a fine screen, and the most that any card needs along its length.
_CELL, _LONGEST = 24, 1200
_MOST_KEPT = 4096

_Subject = PixelArt | tuple[Photo, Size, Colour]


class Gallery:
    def __init__(self) -> None:
        self._tokens: dict[_Subject, str] = {}
        self._subjects: dict[str, _Subject] = {}

    def address(self, picture: Photo | PixelArt, size: Size, ground: Colour) -> str:
        subject = (picture, size, ground) if isinstance(picture, Photo) else picture
        token = self._tokens[subject] = self._tokens.pop(subject, "") or secrets.token_urlsafe(16)
        self._subjects[token] = subject
        if len(self._tokens) > _MOST_KEPT:
            del self._subjects[self._tokens.pop(next(iter(self._tokens)))]
        return f"picture/{token}"

    async def serve(self, request: web.Request) -> web.Response:
        match self._subjects.get(request.match_info["token"]):
            case (Photo() as photo, Size() as size, str(ground)):
                if jpeg := await asyncio.to_thread(_jpeg, photo, size, ground):
                    return web.Response(body=jpeg, content_type="image/jpeg")
            case tuple() as art:
                return web.Response(text=svg(cast(PixelArt, art)), content_type="image/svg+xml")
        raise web.HTTPNotFound


@lru_cache(maxsize=128)
def _jpeg(photo: Photo, size: Size, ground: Colour) -> bytes:
    cell = max(min(_CELL, _LONGEST // max(size.width, 2 * size.height)), 1)
    jpeg = BytesIO()
    if image := rendered(photo, Size(size.width * cell, 2 * size.height * cell), ground):
        image.save(jpeg, "JPEG", quality=80)
    return jpeg.getvalue()


#: A room has a process to itself, so one gallery serves all its stages.
GALLERY = Gallery()
