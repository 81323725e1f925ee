"""The text that was copied last. It stays in memory, and goes to the client that copied it."""

from base64 import b64encode

from herdpy.server.clients import Client
from herdpy.vt.alerts import Alert

MAX_SENT_BYTES = 2 << 20


class Clipboard:
    def __init__(self) -> None:
        self.text = ""

    def copy(self, client: Client, text: str) -> None:
        self.text = text
        data, lines = text.encode(errors="replace"), text.rstrip("\n").count("\n") + 1
        amount = f"{lines:,} lines" if lines > 1 else f"{len(text):,} character{'s' * (len(text) != 1)}"
        if len(data) > MAX_SENT_BYTES:
            words = f"Copied {amount} for pasting in herdpy only: the clipboard takes {MAX_SENT_BYTES >> 20} MiB"
            client.tell(words, "warning")
            return
        client.send("alert", Alert("clipboard", b64encode(data).decode())._asdict())
        client.tell(f"Copied {amount}")
