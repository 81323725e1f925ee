"""The tab bar and the sidebar."""

from rich.text import Text
from textual.widget import Widget

from herdpy.protocol.view import View
from herdpy.vt.line import printable


class TabBar(Widget):
    DEFAULT_CSS = "TabBar { height: 1; text-wrap: nowrap; }"
    view: View | None = None
    after_prefix = False

    def render(self) -> Text:
        text = Text()
        if view := self.view:
            for number, tab in enumerate(view["tabs"], start=1):
                name = f" {number} {printable(tab['title'])}{' [zoom]' * tab['zoomed']} "
                text.append(name, "bold reverse" if tab["id"] == view["tab_id"] else "")
            badges = [badge for pane in view["panes"] if pane["outer"] == pane["inner"] for badge in pane["badges"]]
            notes = ["PREFIX"] * self.after_prefix + badges + [" ".join(hint) for hint in view["hints"]]
            text.append("  " + " · ".join(notes), "dim")
        return text


class Sidebar(Widget):
    DEFAULT_CSS = "Sidebar { dock: left; height: 100%; border-right: solid ansi_bright_black; text-wrap: nowrap; }"
    view: View | None = None

    def render(self) -> Text:
        if not (view := self.view):
            return Text()
        lines = [Text(f" {view['session']}", "dim")]
        for workspace in view["workspaces"]:
            active = workspace["id"] == view["workspace_id"]
            lines.append(Text(f"{'▌' if active else ' '}{printable(workspace['name'])}", "bold" * active))
        return Text("\n").join(lines)
