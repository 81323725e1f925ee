import asyncio
import json
import socket

import pytest

from herdpy.protocol.framing import MAX_REQUEST_BYTES

PING = b'{"id": "next", "method": "ping"}\n'


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (b"{not json", "invalid_request"),
        (b"[1]", "invalid_request"),
        (b"[" * 100_000, "invalid_request"),
        (b"\xff\xfe\x00", "invalid_request"),
        (b'{"id": "1"}', "invalid_request"),
        (b'{"id": "1", "method": "pane.fly"}', "unknown_method"),
        (b'{"id": "1", "method": "pane.send_text", "params": {"text": 5}}', "invalid_params"),
        (b"x" * (MAX_REQUEST_BYTES + 500_000), "request_too_large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_refused_and_the_connection_goes_on(herd, line, code):
    with herd.connect() as connection, connection.makefile("rb") as reader:
        connection.sendall(line + b"\n" + PING)
        assert json.loads(reader.readline())["error"]["code"] == code
        assert json.loads(reader.readline())["id"] == "next"


async def test_a_request_that_waits_does_not_hold_up_the_next(herd):
    reader, writer = await asyncio.open_unix_connection(herd.socket)
    wait = {"id": "wait", "method": "pane.wait_for_output", "params": {"match": {"type": "regex", "value": "^42$"}}}
    writer.write(json.dumps(wait).encode() + b"\n" + PING)
    assert json.loads(await reader.readline())["id"] == "next"
    herd.enter(None, "echo $((6 * 7))")
    assert json.loads(await reader.readline())["result"]["matched_line"] == "42"
    writer.close()


def test_a_peer_that_has_finished_talking_still_gets_its_reply(herd):
    with herd.connect() as connection:
        connection.sendall(b'{"id": "1", "method": "pane.read"}')
        connection.shutdown(socket.SHUT_WR)
        assert json.loads(connection.makefile("rb").read())["result"]["read"]["text"] == "$\n"
