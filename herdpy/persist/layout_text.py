"""Writing a layout file. What is as it would be by default is left out, and so are variables, which may be secrets."""

import json
import os
from pathlib import PurePath
from typing import Any

from herdpy.errors import HerdpyError
from herdpy.model import layout
from herdpy.model.layout import Node, Split, Stack
from herdpy.model.records import Tab, Workspace
from herdpy.persist.layout_tree import Jobs
from herdpy.protocol.command import Json
from herdpy.system.paths import home


def _directory(path: str, base: str | None) -> str | None:
    """Relative where it can be, so that the file works in another checkout and for another user."""
    if path == base:
        return None
    if base and base != "/" and PurePath(path).is_relative_to(base):
        relative = os.path.relpath(path, base)
        return "./" * relative.startswith("~") + relative
    return str("~" / PurePath(path).relative_to(home())) if PurePath(path).is_relative_to(home()) else path


def _in_line(split: Split) -> list[tuple[Node, float]]:
    """The parts that lie in the split's direction, each with its share."""
    rest = split.second
    others = _in_line(rest) if isinstance(rest, Split) and rest.direction == split.direction else [(rest, 1.0)]
    return [(split.first, split.ratio), *((node, share * (1 - split.ratio)) for node, share in others)]


def _part(node: Node, tab: Tab, base: str, jobs: Jobs) -> Json:
    if isinstance(node, str):
        pane, is_first = tab.pane(node), node == layout.leaves(tab.layout)[0]
        command, focus = node in jobs and jobs[node].text, node == tab.focus and not is_first
        return {"name": pane.label, "cwd": _directory(pane.cwd, base), "command": command, "focus": focus}
    if isinstance(node, Stack):
        return {"split": "stack", "panes": [_part(pane, tab, base, jobs) for pane in node.panes]}
    parts = _in_line(node)
    sizes: list[float | None] = [max(1.0, round(100 * share, 2)) for _, share in parts]
    if len(set(sizes)) == 1:
        sizes = [None] * len(sizes)
    elif sum(filter(None, sizes[:-1])) < 99:
        sizes[-1] = None
    panes = [{"size": size} | _part(inner, tab, base, jobs) for (inner, _), size in zip(parts, sizes, strict=True)]
    return {"split": node.direction, "panes": panes}


def _tab(tab: Tab, workspace: Workspace, jobs: Jobs) -> Json:
    part = _part(tab.layout, tab, workspace.cwd, jobs)
    if part.pop("name", None):  # In a tab's own table, the name is the tab's.
        part = {"panes": [_part(tab.layout, tab, workspace.cwd, jobs)]}
    floating = _part(tab.floating, tab, workspace.cwd, jobs) if tab.floating else None
    active = tab is workspace.tab and tab is not workspace.tabs[0]
    return {"name": tab.label, **part, "focus": active, "floating": floating}


def _pairs(table: Json, indent: str) -> list[str]:
    return [f"{key} = {_value(value, indent)}" for key, value in table.items() if value]


def _value(value: Any, indent: str) -> str:
    """tomlkit would put a tab's whole tree on one line, or give each pane a heading."""
    if isinstance(value, dict):
        pairs = _pairs(value, indent)
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    if isinstance(value, list):
        return "[\n" + "".join(f"{indent}  {_value(item, indent + '  ')},\n" for item in value) + indent + "]"
    if isinstance(value, float):
        return f"{value:g}"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def as_text(workspace: Workspace, jobs: Jobs, folder: str | None) -> str:
    """`folder` is where the file will be, if that is known."""
    sections = [_pairs({"name": workspace.label, "cwd": _directory(workspace.cwd, folder)}, "")]
    sections += [["[[tabs]]", *_pairs(_tab(tab, workspace, jobs), "")] for tab in workspace.tabs]
    text = "\n".join("".join(line + "\n" for line in section) for section in sections if section)
    try:
        text.encode()
    except UnicodeEncodeError as error:
        line = text.split("\n")[text.count("\n", 0, error.start)].strip()
        raise HerdpyError("invalid_layout", f"TOML cannot hold a name that is not UTF-8: {line!a}") from None
    return text
