"""Bundles: workspaces in one file, to keep or to move to another machine."""

from collections.abc import Iterator
from typing import Literal

from herdpy.protocol.command import Command, Json, argument, option

#: Which of a bundle's directories its panes keep.
Keep = Literal["none", "existing", "all"]


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _shown(lines: Iterator[str]) -> str:
    from herdpy.vt.line import printable

    return "\n".join(map(printable, lines))


class BundleExport(Command, method="bundle.export", cli="export", runs_in="cli"):
    """Write the session, or one workspace, to a file that `import` reads."""

    file: str = argument("The file to write, or - for standard output", path=True)
    workspace_id: str | None = option("Only this workspace, by its id or its name", default=None)
    history: bool = option("Include each pane's scrollback, as by default", default=True)

    def show(self, result: Json) -> str:
        return _shown(self._lines(result))

    def _lines(self, result: Json) -> Iterator[str]:
        where = "standard output" if self.file == "-" else self.file
        yield f"Wrote {_some(result['workspace_count'], 'workspace')}, {_some(result['pane_count'], 'pane')} to {where}"
        yield result["note"]


class BundleImport(Command, method="bundle.import", cli="import", runs_in="cli"):
    """Add the workspaces of a bundle, of herdr's session.json or of a termsprawl bundle. Nothing in it is run."""

    file: str = argument("The file to read, or - for standard input", path=True)
    cwd: str | None = option("Where its panes open; by default at home", default=None, path=True)
    keep_cwd: bool = option("Keep those of its directories that exist here", default=False)
    dry_run: bool = option("Print the plan, and change nothing", default=False)

    def show(self, result: Json) -> str:
        return _shown(self._lines(result))

    def _lines(self, result: Json) -> Iterator[str]:
        workspaces = result["workspaces"]
        verb = "Would import" if self.dry_run else "Imported"
        yield f"{verb} {_some(len(workspaces), 'workspace')} from {result['source']}"
        for workspace in workspaces:
            notes = [_some(workspace["tab_count"], "tab"), _some(len(workspace["panes"]), "pane")]
            notes += [f"was {workspace['label_in_bundle']}"] * (workspace["label"] != workspace["label_in_bundle"])
            notes += ["new pane ids"] * workspace["ids_changed"]
            yield f"{workspace['workspace_id'] or ''} {workspace['label']} ({', '.join(notes)})".lstrip()
            for pane in workspace["panes"]:
                words = [pane["pane_id"], pane["label"], pane["cwd"], _some(pane["history_lines"], "line")]
                yield "  " + "  ".join(filter(None, [*words, pane["offered"] and f"offers: {pane['offered']}"]))
        if left_out := result["left_out"]:
            yield "Left out, as they are not terminals: " + ", ".join(f"{n} {kind}" for kind, n in left_out.items())


class BundleLand(Command, method="bundle.land", cli=""):
    """The server's part of `herdpy import`: add workspaces, and save them before answering."""

    version: int = option("That of the saved schema")
    workspaces: list[Json] = option("Records in the saved schema")
    stage: str = option("The folder, in the session's, that has their scrollback", pattern="^[0-9a-f]{16}$")
    history_lines: list[int] = option("How many lines it has for each pane")
    cwd: str = option("Where panes open that do not keep their directory")
    keep: Keep = option("Which directories are kept", default="none")
    new_session: bool = option("The session was started for this, so its unused first shell makes way", default=False)
