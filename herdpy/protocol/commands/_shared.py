"""Parameters that many commands have."""

from herdpy.protocol.command import Command, Json, argument, option

MAX_LABEL_LENGTH = 1024


def whereabouts(result: Json) -> str | None:
    """A reply's pane in one line, for people."""
    if not (pane := result.get("root_pane") or result.get("pane")):
        return None
    return "pane {pane_id} in tab {tab_id} of workspace {workspace_id}, at {cwd!r}".format_map(pane)


class OnPane(Command):
    pane_id: str | None = argument("The pane; by default the calling one, else the focused one", default=None)


class OnTab(Command):
    tab_id: str | None = argument("The tab; by default that of the calling pane, else the active one", default=None)


class OnWorkspace(Command):
    workspace_id: str | None = argument(
        "The workspace; by default that of the calling pane, else the active one", default=None
    )


class InWorkspace(Command):
    workspace_id: str | None = option("The workspace", default=None)


class MakesPane(Command):
    cwd: str | None = option("Its directory; by default that of the pane it comes from", default=None, path=True)
    env: dict[str, str] = option("A variable for its shell, as NAME=VALUE; may be repeated", default={})
    focus: bool = option("Go there", default=False)

    def show(self, result: Json) -> str | None:
        return whereabouts(result)


class Renames(Command):
    label: str | None = argument(
        "The new name; an empty one brings the default back", default=None, needed=True, max_length=MAX_LABEL_LENGTH
    )


class TakesLabel(Command):
    label: str | None = option("Its name", default=None, max_length=MAX_LABEL_LENGTH)
