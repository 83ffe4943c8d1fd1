"""A slow line to a room, on loopback."""

import asyncio
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace
from urllib.parse import urlsplit


@asynccontextmanager
async def lagging(url):
    """Gives a `url` by which all bytes take `seconds` longer each way. The room's wait for `open` too."""
    lag, tasks, port = SimpleNamespace(seconds=0, open=asyncio.Event()), [], urlsplit(url).port
    lag.open.set()
    now = asyncio.get_running_loop().time

    async def take(reader, on_the_way):
        with suppress(OSError):
            while data := await reader.read(65536):
                on_the_way.put_nowait((now() + lag.seconds, data))
        on_the_way.put_nowait(None)

    async def give(writer, on_the_way, gate):
        try:
            while piece := await on_the_way.get():
                await asyncio.sleep(piece[0] - now())
                if gate:
                    await gate.wait()
                writer.write(piece[1])
        finally:
            writer.close()

    async def connect(from_guest, to_guest):
        from_room, to_room = await asyncio.open_connection("127.0.0.1", port)
        for reader, writer, gate in ((from_guest, to_room, None), (from_room, to_guest, lag.open)):
            queue = asyncio.Queue()
            tasks.extend(map(asyncio.create_task, (take(reader, queue), give(writer, queue, gate))))

    server = await asyncio.start_server(connect, "127.0.0.1", 0)
    lag.url = url.replace(f":{port}/", f":{server.sockets[0].getsockname()[1]}/")
    try:
        yield lag
    finally:
        server.close()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
