"""What keys can do: each action is a command with its parameters filled in."""

from typing import Literal, NamedTuple

from herdpy.protocol.command import Command
from herdpy.protocol.commands import pane, pane_layout, pane_scrollback, server, tab, ui, workspace

Subject = Literal["pane", "tab", "workspace"]


class Action(NamedTuple):
    title: str
    command: Command
    #: The default keys, each pressed after the prefix.
    keys: tuple[str, ...] = ()
    #: Asks for the command's label, starting from that of this thing.
    renames: Subject | None = None
    #: A question to answer with yes first.
    confirm: str = ""


ACTIONS = {
    "split_right": Action("Split right", pane.PaneSplit(direction="right", focus=True), ("v", "%")),
    "split_down": Action("Split down", pane.PaneSplit(direction="down", focus=True), ("-", '"')),
    "focus_left": Action("Focus left", pane_layout.PaneFocus(direction="left"), ("h", "left")),
    "focus_down": Action("Focus down", pane_layout.PaneFocus(direction="down"), ("j", "down")),
    "focus_up": Action("Focus up", pane_layout.PaneFocus(direction="up"), ("k", "up")),
    "focus_right": Action("Focus right", pane_layout.PaneFocus(direction="right"), ("l", "right")),
    "next_pane": Action("Next pane", pane_layout.PaneCycle(), ("tab",)),
    "last_pane": Action("Last pane", pane_layout.PaneLast(), (";",)),
    "close_pane": Action("Close pane", pane.PaneClose(), ("x",)),
    "zoom": Action("Zoom pane", pane_layout.PaneZoom(), ("z",)),
    "rename_pane": Action("Rename pane", pane.PaneRename(), ("P",), renames="pane"),
    "layout_mode": Action("Layout mode", ui.LayoutMode(), ("r",)),
    "copy_mode": Action("Copy mode", pane_scrollback.PaneCopyMode(), ("[",)),
    "new_tab": Action("New tab", tab.TabCreate(focus=True), ("c",)),
    "next_tab": Action("Next tab", tab.TabCycle(), ("n",)),
    "previous_tab": Action("Previous tab", tab.TabCycle(step=-1), ("p",)),
    **{f"tab_{n}": Action(f"Tab {n}", tab.TabSelect(number=n), (str(n),)) for n in range(1, 10)},
    "rename_tab": Action("Rename tab", tab.TabRename(), ("T", ","), renames="tab"),
    "close_tab": Action("Close tab", tab.TabClose(), ("X", "&")),
    "new_workspace": Action("New workspace", workspace.WorkspaceCreate(focus=True), ("N",)),
    "rename_workspace": Action("Rename workspace", workspace.WorkspaceRename(), ("W",), renames="workspace"),
    "close_workspace": Action("Close workspace", workspace.WorkspaceClose(), ("D",), confirm="Close this workspace?"),
    "workspace_picker": Action("Pick a workspace", ui.PickWorkspace(), ("w",)),
    "toggle_sidebar": Action("Sidebar", ui.ToggleSidebar(), ("b",)),
    "help": Action("Help", ui.Help(), ("?",)),
    "reload_config": Action("Reload settings", server.ServerReloadConfig(), ("R",)),
    "detach": Action("Detach", ui.Detach(), ("q", "d")),
    "quit": Action("Save, stop and quit", server.ServerStop(), ("Q",), confirm="Save, end every pane and quit?"),
}
