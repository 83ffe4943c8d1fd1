"""Who is let in by SSH, and all that they are refused."""

import asyncio
import gc
import shlex
from contextlib import asynccontextmanager
from subprocess import DEVNULL, PIPE, STDOUT

import asyncssh
import pytest

from tests.net.served import PATIENCE, guest, opened
from tests.net.ssh_guest import TWO, apps, needs_ssh, ssh_guest, ssh_words, until
from tui.net import codes, ssh_door
from tui.net.ssh_app import GuestApp


async def run(words):
    """With no terminal. Gives the status, and all that was printed."""
    process = await asyncio.create_subprocess_exec(*words, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT)
    output, _ = await asyncio.wait_for(process.communicate(), PATIENCE)
    return process.returncode, output.decode()


@asynccontextmanager
async def connected(command):
    _ssh, _option, port, address = shlex.split(command)
    code, host = address.split("@")
    nothing_of_ours = {"known_hosts": None, "config": None, "client_keys": None, "agent_path": None}
    async with asyncssh.connect(host, int(port), username=code, **nothing_of_ours) as connection:
        yield connection


@needs_ssh
async def test_a_wrong_or_revoked_code_is_told_why_and_asked_for_nothing():
    async with opened(TWO, hosted=True) as room, guest(room.host_url) as host:
        await host.ask("renew")
        for command in (room.ssh, room.watch_ssh, f"{room.ssh.rpartition(' ')[0]} root@127.0.0.1"):
            async with ssh_guest(command) as stranger:
                assert await stranger.end() == 255
                assert "That code is wrong" in stranger.screen
                assert "password" not in stranger.screen.lower()
                assert "Zha Jin Hua" not in stranger.screen


@needs_ssh
async def test_a_full_or_locked_table_is_refused_in_the_guests_language():
    async with opened(TWO, hosted=True) as room, guest(room.host_url) as host:
        await host.ask("switch", what="locked", on=True)
        async with ssh_guest(room.ssh) as late:
            assert await late.end() == 1
            assert "locked" in late.screen
        await host.ask("switch", what="locked", on=False)
        async with guest(room.url), ssh_guest(room.ssh, LC_ALL="zh_CN.UTF-8") as late:
            assert await late.end() == 1
            assert "坐满了" in late.screen


@needs_ssh
async def test_a_command_sftp_a_tunnel_and_no_terminal_get_nothing_and_take_no_seat():
    async with opened(TWO) as room:
        web = room.url.split("/")[2]
        for options, command, status, words in (
            ([], ["echo hello"], 255, "exec request failed"),
            (["-tt"], ["echo hello"], 255, "exec request failed"),
            (["-s"], ["sftp"], 255, "subsystem request failed"),
            (["-W", web], [], 255, "forwarding failed"),
            (
                ["-N", "-o", "ExitOnForwardFailure=yes", "-R", f"127.0.0.1:0:{web}"],
                [],
                255,
                "forwarding failed",
            ),
            ([], [], 1, "The table needs a terminal."),
        ):
            ended, output = await run([*ssh_words(room.ssh, *options), *command])
            assert (ended, words in output) == (status, True), output
        assert room.room.guests.free == [1, 2]


async def test_a_connection_is_compressed_and_has_one_channel_and_no_agent_or_x11():
    async with opened(TWO) as room, connected(room.watch_ssh) as connection:
        assert connection.get_server_host_key().get_fingerprint() == room.fingerprint
        assert connection.get_extra_info("recv_compression") == "zlib@openssh.com"
        shell = await connection.create_process(term_type="xterm")
        assert not await shell.channel._make_request(b"auth-agent-req@openssh.com")
        x11 = b"\0" + b"\0\0\0\x12MIT-MAGIC-COOKIE-1" + b"\0\0\0\x0200" + bytes(4)
        assert not await shell.channel._make_request(b"x11-req", x11)
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.create_process(term_type="xterm")


async def test_connections_that_ask_for_no_shell_give_way_and_are_not_kept(monkeypatch):
    monkeypatch.setattr(codes, "MOST_UNKNOWN", 2)
    async with opened(TWO) as room, connected(room.ssh) as seated, asyncio.timeout(PATIENCE):
        shell = await seated.create_process(term_type="xterm")
        await shell.stdout.readuntil("I am ready")
        async with connected(room.ssh) as oldest, connected(room.ssh), connected(room.ssh) as newest:
            await oldest.wait_closed()
            assert not newest.is_closed()
        monkeypatch.setattr(ssh_door, "LOGIN_SECONDS", 0.5)
        reader, writer = await asyncio.open_connection("127.0.0.1", seated.get_extra_info("peername")[1])
        await reader.read()
        writer.close()
        assert not seated.is_closed()


async def test_guests_who_vanish_at_any_moment_leave_no_app_behind():
    async with opened(TWO) as room:
        for moment in range(12):
            async with connected(room.watch_ssh if moment > 1 else room.ssh) as connection:
                shell = await connection.create_process(term_type="xterm")
                if moment % 2:
                    shell.stdin.write("?")
                await asyncio.sleep(moment * moment / 1000)
                connection.abort()
        await until(lambda: not (room.room.crowd.visits or room.room.crowd.screens or apps()))

        def none_in_memory():
            gc.collect()
            return not any(isinstance(each, GuestApp) for each in gc.get_objects())

        await until(none_in_memory)
