"""Another machine: a real sshd on loopback, with its own keys, config and home, behind a cable that can fail."""

import getpass
import os
import shutil
import socket
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

from tests.support.home import BIN, wait_for

HOST = "box"
SSHD = "/usr/sbin/sshd"


class Cable:
    """Forwards TCP connections to a port on loopback, and counts what comes back."""

    def __init__(self, port):
        self.received = 0
        self.plugged = True
        self.connections = 0
        self._target = ("127.0.0.1", port)
        self._ends = []
        self._flowing = threading.Event()
        self._flowing.set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                self.connections += 1
                if not self.plugged:
                    near.close()
                    continue
                far = socket.create_connection(self._target)
                self._ends += [near, far]
                for ends in ((near, far, False), (far, near, True)):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._carry, args=(*ends, self._flowing), daemon=True).start()

    def _carry(self, source, sink, counted, flowing):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                flowing.wait()
                self.received += len(data) * counted
                sink.sendall(data)
        flowing.wait()
        with suppress(OSError):
            sink.shutdown(socket.SHUT_WR)

    def unplug(self):
        """Both ends learn of it at once, and new connections fail until it is `plugged` again."""
        self.plugged = False
        while self._ends:
            with suppress(OSError), self._ends.pop() as end:
                end.shutdown(socket.SHUT_RDWR)

    def stall(self):
        """The connections so far carry nothing, and nobody is told. Returns what delivers their data after all."""
        stalled, self._flowing = self._flowing, threading.Event()
        self._flowing.set()
        stalled.clear()
        return stalled.set

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.unplug()


def _make_key(file):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", file], check=True)
    return Path(f"{file}.pub").read_text()


class Sshd:
    def __init__(self, here, there):
        """From the home `here`, `ssh box` logs in to the home `there`, where herdpy is installed as pipx does it."""
        self.here, self.there = here, there
        self.installed = there.path / ".local/bin/herdpy"
        self.installed.parent.mkdir(parents=True)
        self.installed.symlink_to(BIN / "herdpy")
        self.use_shell("/bin/bash")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.cable = Cable(port)
        self._set_up_client()
        self._start(port)

    def use_shell(self, shell):
        """The login shell, without touching the real account."""
        script = f'#!/bin/sh\ncd && SHELL={shell} exec {shell} -c "$SSH_ORIGINAL_COMMAND"\n'
        self._login = self.there.write("sshd/login", script, executable=True)

    def configure(self, text=""):
        """ssh's settings; these come first. Every name leads to our sshd."""
        settings = f"""{text}
            Host *
            HostName 127.0.0.1
            Port {self.cable.port}
            HostKeyAlias {HOST}
            User {getpass.getuser()}
            IdentityFile {self.key}
            IdentitiesOnly yes
            UserKnownHostsFile {self.known_hosts}
            GlobalKnownHostsFile /dev/null
            KexAlgorithms curve25519-sha256
        """
        return self.here.write(".ssh/config", settings)

    def _set_up_client(self):
        self.key, self.known_hosts = self.here.path / ".ssh/key", self.here.path / ".ssh/known_hosts"
        # ssh finds its config by the account, not by $HOME.
        ssh = f'#!/bin/sh\nexec {shutil.which("ssh")} -F {self.configure()} "$@"\n'
        self.here.env["PATH"] = f"{self.here.write('bin/ssh', ssh, executable=True).parent}:{self.here.env['PATH']}"
        self.there.write("sshd/authorized_keys", _make_key(self.key))
        self.known_hosts.write_text(f"{HOST} {_make_key(self.there.path / 'sshd/key')}")

    def _start(self, port):
        folder, home = self.there.path / "sshd", self.there.path
        settings = f"""
            ListenAddress 127.0.0.1:{port}
            HostKey {folder}/key
            AuthorizedKeysFile {folder}/authorized_keys
            PidFile none
            StrictModes no
            UsePAM no
            PasswordAuthentication no
            KbdInteractiveAuthentication no
            PermitUserRC no
            SetEnv HOME={home} PRIVATE_HOME={home} TMUX_TMPDIR={home} PATH=/usr/bin:/bin LANG=C.UTF-8
            ForceCommand exec {self._login}
        """
        if os.getuid() == 0:
            os.makedirs("/run/sshd", 0o755, exist_ok=True)
        log = self.there.write("sshd/log", "")
        self._process = subprocess.Popen([SSHD, "-D", "-f", self.there.write("sshd/config", settings), "-E", log])
        wait_for(lambda: "Server listening" in log.read_text(), log.read_text)

    def close(self):
        self.cable.close()
        self._process.terminate()
        self._process.wait()
