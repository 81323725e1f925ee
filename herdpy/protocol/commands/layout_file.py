"""Layouts as TOML files, and as the trees of herdr's socket API."""

from herdpy.protocol.command import Command, Json, argument, option
from herdpy.protocol.commands._shared import MAX_LABEL_LENGTH, InWorkspace


class LayoutExportFile(InWorkspace, method="layout.export_file", cli="layout export", runs_in="cli"):
    """Print a workspace's tabs, splits, directories and commands as a layout file."""

    file: str | None = argument("Write this file instead, with directories relative to it", default=None, path=True)
    prints_text = True

    def show(self, result: Json) -> str:
        return result["text"] if self.file in (None, "-") else ""


class LayoutApplyFile(Command, method="layout.apply_file", cli="layout apply", runs_in="cli"):
    """Open a layout file as a new workspace, and run its commands."""

    file: str = argument("The file, or - for standard input", path=True)
    workspace_id: str | None = option("Add its tabs to this workspace instead", default=None)
    focus: bool = option("Go there", default=False)
    columns = ("pane_id", "tab_id", "workspace_id", "label", "cwd")


class LayoutToText(InWorkspace, method="layout.to_text", cli=""):
    """The text of a workspace's layout file."""

    folder: str | None = option("Where the file will be", default=None)


class LayoutFromText(Command, method="layout.from_text", cli=""):
    """Open the text of a layout file as a new workspace, and run its commands."""

    text: str = option("The TOML")
    folder: str = option("Where its relative directories start from")
    workspace_id: str | None = option("Add its tabs to this workspace instead", default=None)
    focus: bool = option("Go there", default=False)


class LayoutExport(Command, method="layout.export", cli=""):
    """A tab's layout as a tree that `layout.apply` takes."""

    tab_id: str | None = option("The tab", default=None)
    pane_id: str | None = option("A pane of the tab; by default the calling one, else the focused one", default=None)


class LayoutApply(InWorkspace, method="layout.apply", cli=""):
    """Make a tab from a tree, with fresh panes, and run their commands."""

    root: Json = option("A pane (label, cwd, command, env) or a split (direction, ratio, first, second), by its type")
    tab_id: str | None = option("A tab to replace; its panes are closed", default=None)
    tab_label: str | None = option("The tab's name", default=None, max_length=MAX_LABEL_LENGTH)
    focus: bool = option("Go there", default=False)
