"""Guests who come by real OpenSSH."""

from tests.net.served import opened
from tests.net.ssh_guest import needs_ssh, ssh_guest
from tests.outside.window import ENTER

pytestmark = needs_ssh
TWO = "zhajinhua --players human,human --seed ssh"


async def test_two_guests_play_a_hand_each_in_their_own_language():
    async with opened(TWO) as room, ssh_guest(room.ssh) as mei:
        await mei.shows("I am ready")
        async with ssh_guest(room.ssh, LANG="zh_CN.UTF-8", answers=False) as jun:
            await jun.shows("准备")
            mei.send(ENTER)
            jun.send(ENTER)
            await mei.shows("Hand 1")
            await mei.shows("Your move.")
            await jun.shows("等待")
            await mei.shows("Player 1 fold", after="f")
            await jun.shows("弃牌")
