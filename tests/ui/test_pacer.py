import asyncio
import os

from herdpy.ui.pacer import Pacer


async def test_small_frames_pass_and_large_ones_wait_for_time_or_for_the_user():
    acknowledged = asyncio.Queue()
    pacer = Pacer(lambda: acknowledged.put_nowait(None))
    pacer.received(b"x" * 10_000)
    pacer.drawn()
    acknowledged.get_nowait()
    for _ in range(3):
        pacer.received(os.urandom(10_000))
        pacer.drawn()
    assert acknowledged.empty()
    await acknowledged.get()
    pacer.hurry()
    assert acknowledged.qsize() == 2
