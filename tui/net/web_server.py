"""Serving the web application on a socket, with a limit on connections that have asked for nothing."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing

from aiohttp import web
from aiohttp.http import HttpProcessingError

# Each holds a file descriptor, and with none left a move could not be saved. The oldest gives way.
MOST_IDLE = 128

_LOG = logging.getLogger(__name__)
# A request that is no HTTP is answered with status 400, and is no fault of the room's.
_LOG.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError)))


@asynccontextmanager
async def serving(app: web.Application, listener: socket.socket) -> AsyncIterator[None]:
    busy = set[web.RequestHandler]()

    @web.middleware
    async def note_busy(
        request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        """A websocket is one long request."""
        busy.add(request.protocol)
        try:
            return await handler(request)
        finally:
            busy.discard(request.protocol)

    def accept() -> web.RequestHandler:
        assert runner.server
        idle = [each for each in runner.server.connections if each not in busy]
        for connection in idle[:-MOST_IDLE]:
            if connection.transport:
                connection.transport.abort()
        return runner.server()

    app.middlewares.append(note_busy)
    runner = web.AppRunner(app, access_log=None, logger=_LOG, shutdown_timeout=1, keepalive_timeout=10)
    await runner.setup()
    try:
        with closing(await asyncio.get_running_loop().create_server(accept, sock=listener)):
            yield
    finally:
        await runner.cleanup()
