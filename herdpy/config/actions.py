"""What keys can do. An action is a command with parameters filled in; naming it by its method imports nothing."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from herdpy.protocol.command import Json

SIDES = ("left", "down", "up", "right")
Subject = Literal["pane", "tab", "workspace"]


class Action(NamedTuple):
    group: str
    title: str
    method: str
    params: Mapping[str, object] = {}
    #: The default keys, each pressed after the prefix, with spaces between them.
    keys: str = ""
    #: Its word in the hint panel. Actions with the same word share a line.
    hint: str = ""
    #: Whether the digit of its key is the parameter `number`.
    numbered: bool = False
    #: A parameter to ask for first.
    asks: str = ""
    #: What it renames or closes.
    subject: Subject | None = None
    #: A question to answer with yes first.
    confirm: str = ""

    @property
    def default_keys(self) -> list[str]:
        return [f"prefix+{key}" for key in self.keys.split()]


def _four_ways(name: str, action: Action, keys: str = ",,,") -> dict[str, Action]:
    return {
        f"{name}_{side}": action._replace(
            title=f"{action.title} {side}", params={**action.params, "direction": side}, keys=own_keys
        )
        for side, own_keys in zip(SIDES, keys.split(","), strict=True)
    }


PANES, LAYOUT, TABS, WORKSPACES, FIND, SESSION = "Panes", "Layout", "Tabs", "Workspaces", "Find and copy", "Session"
_GO: Json = {"focus": True}
_ON: Json = {"step": 1}
_BACK: Json = {"step": -1}

ACTIONS = {
    "split_vertical": Action(PANES, "Split right", "pane.split", _GO | {"direction": "right"}, "v %", "split right"),
    "split_horizontal": Action(PANES, "Split down", "pane.split", _GO | {"direction": "down"}, '- "', "split down"),
    **_four_ways("focus_pane", Action(PANES, "Focus", "pane.focus", hint="focus"), "h left,j down,k up,l right"),
    "cycle_pane_next": Action(PANES, "Next pane", "pane.cycle", {}, "tab", "next, last"),
    "cycle_pane_previous": Action(PANES, "Previous pane", "pane.cycle", _BACK, "shift+tab"),
    "last_pane": Action(PANES, "Last pane", "pane.last", {}, ";", "next, last"),
    "zoom": Action(PANES, "Zoom pane", "pane.zoom", {}, "z", "zoom"),
    "rename_pane": Action(PANES, "Rename pane", "pane.rename", {}, "P", "rename", asks="label", subject="pane"),
    "close_pane": Action(PANES, "Close pane", "pane.close", {}, "x", "close", subject="pane"),
    "reopen_pane": Action(PANES, "Reopen what was closed last", "pane.reopen", _GO),
    "private_pane": Action(PANES, "Keep pane off the disk, or not", "pane.private"),
    "clear_history": Action(PANES, "Erase scrollback", "pane.clear_history", confirm="Erase this pane's scrollback?"),
    "resize_mode": Action(LAYOUT, "Layout mode: resize and move panes", "ui.layout_mode", {}, "r", "layout mode"),
    **_four_ways("resize_pane", Action(LAYOUT, "Resize pane", "pane.resize")),
    **_four_ways("swap_pane", Action(LAYOUT, "Swap pane", "pane.swap", hint="swap"), "H,J,K,L"),
    "swap_pane_previous": Action(LAYOUT, "Swap with the previous pane", "pane.swap", _BACK, "{"),
    "swap_pane_next": Action(LAYOUT, "Swap with the next pane", "pane.swap", _ON, "}"),
    **_four_ways("edge_pane", Action(LAYOUT, "Move pane all the way", "pane.move_to_edge")),
    "next_layout": Action(LAYOUT, "Next preset layout", "layout.preset", {}, "space", "preset"),
    "pick_layout": Action(LAYOUT, "Pick a preset layout", "layout.preset", asks="name"),
    "even_layout": Action(LAYOUT, "Even out", "layout.even", {}, "=", "even out"),
    "flip_split": Action(LAYOUT, "Flip the split", "layout.flip"),
    "stack_pane": Action(LAYOUT, "Stack a new pane", "pane.stack", _GO, "a", "stack"),
    **_four_ways("stack_pane", Action(LAYOUT, "Stack pane", "pane.stack", _GO)),
    "float_pane": Action(LAYOUT, "Show or hide the floating pane", "pane.float", {}, "f", "float"),
    "break_pane": Action(LAYOUT, "Move pane to a tab of its own", "pane.move", _GO, "!", "own tab"),
    "move_pane": Action(LAYOUT, "Move pane to a tab or workspace", "ui.move_pane", {}, "m"),
    "undo": Action(LAYOUT, "Undo a layout change or a close", "layout.undo", {}, "u", "undo, redo"),
    "redo": Action(LAYOUT, "Redo", "layout.redo", {}, "U", "undo, redo"),
    "new_tab": Action(TABS, "New tab", "tab.create", _GO, "c", "new"),
    "next_tab": Action(TABS, "Next tab", "tab.cycle", {}, "n", "next, back"),
    "previous_tab": Action(TABS, "Previous tab", "tab.cycle", _BACK, "p", "next, back"),
    "switch_tab": Action(TABS, "Tab by number", "tab.select", {}, "1..9", "by number", numbered=True),
    "rename_tab": Action(TABS, "Rename tab", "tab.rename", {}, "T ,", "rename", asks="label", subject="tab"),
    "close_tab": Action(TABS, "Close tab", "tab.close", {}, "X &", "close", subject="tab"),
    "move_tab_previous": Action(TABS, "Move tab left", "tab.move", _BACK, "<"),
    "move_tab_next": Action(TABS, "Move tab right", "tab.move", _ON, ">"),
    "synchronize_panes": Action(TABS, "Type in all panes, or in one", "tab.synchronize", {}, "Y"),
    "new_workspace": Action(WORKSPACES, "New workspace", "workspace.create", _GO, "N", "new"),
    "workspace_picker": Action(WORKSPACES, "Pick a workspace", "ui.workspaces", {}, "w", "pick"),
    "next_workspace": Action(WORKSPACES, "Next workspace", "workspace.cycle", {}, ")"),
    "previous_workspace": Action(WORKSPACES, "Previous workspace", "workspace.cycle", _BACK, "("),
    "rename_workspace": Action(
        WORKSPACES, "Rename workspace", "workspace.rename", {}, "W", "rename", asks="label", subject="workspace"
    ),
    "close_workspace": Action(WORKSPACES, "Close workspace", "workspace.close", {}, "D", "close", subject="workspace"),
    "new_worktree": Action(WORKSPACES, "New git worktree", "worktree.create", _GO, "G", "worktree", asks="branch"),
    "snapshots": Action(WORKSPACES, "Snapshots", "ui.snapshots", {}, "S", "snapshots"),
    "move_workspace_previous": Action(WORKSPACES, "Move workspace up", "workspace.move", _BACK),
    "move_workspace_next": Action(WORKSPACES, "Move workspace down", "workspace.move", _ON),
    "goto": Action(FIND, "Go to anything", "ui.goto", {}, "g", "go to"),
    "next_agent": Action(FIND, "Next agent that needs you", "agent.next", {}, "o", "next agent"),
    "search": Action(FIND, "Search every pane", "ui.search", {}, "/", "search"),
    "copy_mode": Action(FIND, "Copy mode", "pane.copy_mode", {}, "[", "copy, paste"),
    "paste": Action(FIND, "Paste what was copied", "pane.paste", {}, "]", "copy, paste"),
    "edit_scrollback": Action(FIND, "Scrollback in the editor", "pane.edit_scrollback", {}, "e", "editor"),
    "palette": Action(SESSION, "Command palette", "ui.palette", {}, ":", "commands"),
    "help": Action(SESSION, "Help", "ui.help", {}, "?", "help"),
    "session_picker": Action(SESSION, "Pick a session", "ui.sessions", {}, "s", "sessions"),
    "toggle_sidebar": Action(SESSION, "Collapse or open the sidebar", "ui.sidebar", {}, "b", "sidebar"),
    "theme_picker": Action(SESSION, "Pick a theme", "ui.themes", {}, "t", "theme"),
    "reload_config": Action(SESSION, "Reload settings", "server.reload_config", {}, "R"),
    "detach": Action(SESSION, "Detach", "ui.detach", {}, "q d", "detach"),
    "quit": Action(
        SESSION,
        "Save, stop and quit",
        "server.stop",
        {},
        "Q",
        "quit",
        confirm="Save, end every pane and quit?\nThe next start brings them back.",
    ),
}
