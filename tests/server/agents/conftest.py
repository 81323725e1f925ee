import json
import sys
from pathlib import Path

import pytest

from tests import support
from tests.support.home import wait_for


class Agents:
    """The scripted agents of a session. Only the shell's rc file puts them on the PATH."""

    def __init__(self, herd):
        self.herd, self.home = herd, herd.home
        script = Path(support.__path__[0], "scripted_agent.py").read_text()
        for kind in ("claude", "codex", "gemini"):
            self.home.write(f"bin/{kind}", f"#!{sys.executable} -S\n{script}", executable=True)
        self.extend_rc("PATH=~/bin:$PATH")

    def extend_rc(self, line):
        self.home.write(".bashrc", (self.home.path / ".bashrc").read_text() + line + "\n")

    def launch(self, command="claude", pane=None):
        pane = pane or self.herd.new_tab()
        self.herd.enter(pane, command)
        self.wait(pane, "idle")
        return pane

    def wait(self, pane, status):
        wait_for(lambda: self.herd.pane(pane)["agent_status"] == status, lambda: self.herd.text(pane))

    def wait_gone(self, pane):
        wait_for(lambda: self.herd.pane(pane)["agent"] is None)

    def get(self, target):
        return self.herd.call("agent.get", target=target)["agent"]

    def prompt(self, target, text, wait=True):
        return self.herd.call("agent.prompt", target=target, text=text, wait=wait)["agent"]

    def known(self, pane):
        """The conversation that herdpy has for it."""
        return (self.herd.pane(pane)["agent_session"] or {}).get("value")

    def actual(self, pane):
        """The conversation that the agent says it is in."""
        return self.herd.text(pane).rpartition(" is in ")[2].partition(".")[0]

    def wait_known(self, pane):
        wait_for(lambda: self.known(pane) == self.actual(pane), lambda: self.herd.text(pane))
        return self.actual(pane)

    def launches(self, pane=None):
        launches = map(json.loads, (self.home.path / "launches").read_text().splitlines())
        return [each for each in launches if pane in (None, each["pane"])]

    def start_of(self, pane):
        return next(line for line in self.herd.cli("session", "report")["panes"] if line["terminal_id"] == pane)

    def crash(self, *saved):
        """Kill everything once the save holds these words, and start again."""
        file = self.herd.state / "session.json"
        wait_for(lambda: file.exists() and all(word in file.read_text() for word in saved))
        self.home.kill_everything()
        self.herd.start()


@pytest.fixture
def agents(stopped):
    agents = Agents(stopped)
    stopped.start()
    return agents
