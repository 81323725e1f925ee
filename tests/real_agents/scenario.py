"""Two agents of one kind in one folder: talk to each, kill everything, and see each come back as itself."""

import json
from contextlib import suppress

from herdpy.errors import HerdpyError
from tests.support.home import wait_for

PATIENCE_MS = 55_000
NEW_CONVERSATION = {"claude": "/clear", "codex": "/new", "gemini": "/clear", "opencode": "/new"}


class Scenario:
    def __init__(self, herd, model, kind, work):
        self.herd, self.model, self.kind, self.work = herd, model, kind, work

    def agent(self, name):
        return self.herd.call("agent.get", target=name)["agent"]

    def conversation(self, name):
        return (self.agent(name)["agent_session"] or {}).get("value")

    def start(self, name):
        pane = self.herd.new_tab(cwd=str(self.work))
        self.herd.call("agent.start", name=name, kind=self.kind, pane_id=pane, timeout_ms=PATIENCE_MS)

    def trust_hook(self, name):
        self.herd.call("agent.wait", target=name, until=["blocked"], timeout_ms=PATIENCE_MS)
        self.herd.wait_text(self.agent(name)["pane_id"], "2. Trust all", "visible")
        self.herd.call("agent.send_keys", target=name, keys=["down", "enter"])
        self.herd.call("agent.wait", target=name, until=["idle"], timeout_ms=PATIENCE_MS)

    def prompt(self, name, word, ends):
        """Returns the words of the request that this made."""
        began = self.herd.call("agent.prompt", target=name, text=f"mock:{word}", timeout_ms=PATIENCE_MS)["agent"]
        assert began["agent_status"] == "working", began
        ended = self.herd.call("agent.wait", target=name, timeout_ms=PATIENCE_MS)["agent"]
        assert ended["agent_status"] == ends, ended
        return set(next(words for words in reversed(self.model.histories) if words[-1:] == [word]))

    def block(self, name):
        self.prompt(name, "tool", "blocked")
        asks = wait_for(lambda: "made-by-mock" in (asks := self.agent(name)["asks"] or "") and asks)
        try:
            self.herd.call("agent.prompt", target=name, text="mock:say-never")
        except HerdpyError as error:
            assert error.code == "agent_blocked", error
        else:
            raise AssertionError("a blocked agent took a prompt")
        self.herd.call("agent.send_keys", target=name, keys=["enter"])
        self.herd.call("agent.wait", target=name, until=["done"], timeout_ms=PATIENCE_MS)
        return asks

    def command(self, name, text, has_worked, seconds=4):
        """An Enter that follows a paste too closely is lost, so it is pressed until the command has worked."""
        pane = self.agent(name)["pane_id"]
        self.herd.call("pane.send_input", pane_id=pane, text=text)
        self.herd.wait_text(pane, text, "visible")
        for _ in range(3):
            self.herd.keys(pane, "enter")
            with suppress(AssertionError):
                return wait_for(has_worked, seconds=seconds)
        raise AssertionError(f"{text} had no effect")

    def begin_anew(self, name):
        old = wait_for(lambda: self.conversation(name))
        self.command(name, NEW_CONVERSATION[self.kind], lambda: self.conversation(name) != old)

    def crash(self, names):
        ids = [wait_for(lambda name=name: self.conversation(name)) for name in names]
        assert len(set(ids)) == len(ids), ids
        wait_for(lambda: all(each in json.dumps(self.herd.saved()) for each in ids))
        self.herd.home.kill_everything()
        self.herd.start()
        for name in names:
            self.herd.call("agent.wait", target=name, until=["idle"], timeout_ms=PATIENCE_MS)
        assert [self.conversation(name) for name in names] == ids

    def quit(self, name):
        pane = self.agent(name)["pane_id"]
        self.command(name, "/exit", lambda: not self.herd.pane(pane)["agent"], seconds=15)
        assert not self.herd.pane(pane)["agent_session"], "it would be resumed"

    def run(self, hooks):
        """Returns a line on what was seen."""
        # Gemini deletes an empty conversation when another starts in its folder, so the first is used at once.
        self.start("one")
        if hooks and self.kind == "codex":
            self.trust_hook("one")
        self.prompt("one", "say-apple", "done")
        self.start("two")
        self.prompt("two", "say-forgotten", "done")
        self.begin_anew("two")
        self.prompt("two", "say-banana", "done")
        asks = [self.block(name) for name in ("one", "two")]
        sources = {self.agent(name)["agent_session"]["source"] for name in ("one", "two")}
        for _ in range(2):  # An id must outlast a resume that no prompt follows.
            self.crash(["one", "two"])
        for name, earlier, word in (("one", "say-apple", "say-pear"), ("two", "say-banana", "say-plum")):
            words = self.prompt(name, word, "done")
            assert words == {earlier, "tool", word}, f"{name} sent {words}"
        self.herd.call("pane.close", pane_id=self.agent("one")["pane_id"])
        assert "say-banana" in self.prompt("two", "say-alone", "done")
        self.quit("two")
        return f"ids from {', '.join(sorted(sources))}; asked {asks[0]!r}"
