"""Pictures of a real session: `python -m tests.screenshot` writes docs/screenshot.svg."""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

from tests.support.herd import Herd
from tests.support.home import Home
from tests.ui.picture import DARK, LIGHT, as_svg, attach_in, host_of

SETTLE_S = 0.8
CART = '''"""A shopping cart."""

from dataclasses import dataclass, field
from decimal import Decimal


@dataclass
class Cart:
    prices: list = field(default_factory=list)
    discount: Decimal = Decimal(0)

    def add(self, price: Decimal, count: int = 1):
        if count < 1:
            raise ValueError("count < 1")
        self.prices += [price] * count

    def total(self) -> Decimal:
        return sum(self.prices) * (1 - self.discount)
'''
COMMITS = ("Add the cart", "Refuse a count below one", "Apply discounts to the total", "Document the checkout")


def _git(home, folder, *words):
    identity = ("-c", "user.name=Example", "-c", "user.email=dev@example.com")
    subprocess.run(["git", *identity, *words], cwd=home.path / folder, env=home.env, check=True, capture_output=True)


def _make_projects(home):
    home.write(".bashrc", r"PS1='\[\e[36m\]\w\[\e[0m\] $ '" + "\nunset HISTFILE\nexport GIT_PAGER=cat\n")
    home.write(".vimrc", "syntax on\nset number noswapfile shortmess+=F background=light t_Co=16\n")
    for folder, branch in (("shop", "main"), ("website", "redesign")):
        home.write(f"{folder}/cart.py", CART.replace("count < 1", "count < 0"))
        _git(home, folder, "init", "-b", branch)
        _git(home, folder, "add", ".")
        for subject in COMMITS:
            _git(home, folder, "commit", "--allow-empty", "-m", subject)
    home.write("shop/cart.py", CART)
    home.write("shop/test_cart.py", "")
    home.write("notes/today.md", "")


def _report(herd, pane, agent, state, message=None):
    """As an agent's hook does."""
    herd.call("pane.report_agent", pane_id=pane, source="example", agent=agent, state=state, message=message)


def _arrange(herd):
    (first,), folder = herd.ids(), herd.home.path
    made = herd.call("workspace.create", cwd=str(folder / "shop"), focus=True)
    editor = made["root_pane"]["terminal_id"]
    herd.call("pane.close", pane_id=first)
    herd.call("tab.rename", label="code")
    log = herd.split(editor, ratio=0.56)
    diff = herd.split(log, "down", ratio=0.34)
    herd.enter(editor, "vim cart.py")
    herd.enter(log, "git log --oneline --no-decorate")
    herd.enter(diff, "git diff -U0")
    herd.new_tab(label="server")
    _report(herd, herd.new_tab(label="review"), "codex", "working")
    worktree = herd.call("worktree.create", branch="fix-rounding")["root_pane"]["terminal_id"]
    _report(herd, worktree, "claude", "blocked", "Allow pytest to run?")
    for name in ("website", "notes"):
        herd.call("workspace.create", cwd=str(folder / name))


def _settle(window):
    deadline = time.monotonic() + SETTLE_S
    window.wait(lambda: time.monotonic() > deadline)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="140x30")
    parser.add_argument("--light", action="store_true", help="in a light terminal")
    parser.add_argument("--theme", default="terminal")
    parser.add_argument("--out", type=Path, default=Path(__file__).parent.parent / "docs/screenshot.svg")
    parser.add_argument("keys", nargs="*", help="keys to type after the prefix; each gives a numbered picture")
    options = parser.parse_args()
    size, host = tuple(map(int, options.size.split("x"))), host_of(LIGHT if options.light else DARK)
    with tempfile.TemporaryDirectory() as folder:
        herd = Herd(Home(Path(folder).resolve()))
        try:
            _make_projects(herd.home)
            herd.configure(f'theme.name = "{options.theme}"')
            herd.start("--size", "140x30")
            window = attach_in(herd, host, size)
            window.wait_text("$")
            _arrange(herd)
            window.wait_text("redesign" if size[0] >= 80 else "code")
            for number, keys in enumerate(options.keys or [None], start=1):
                if keys is not None:
                    window.command(keys)
                _settle(window)
                name = options.out if keys is None else options.out.with_stem(f"{options.out.stem}-{number}")
                name.write_text(as_svg(window, host))
                window.type("\x1b[27u")
        finally:
            herd.close()


if __name__ == "__main__":
    main()
