"""A snapshot in lines: what it holds, a picture of its layout, and what restoring it would change."""

from herdpy.protocol.command import Json
from herdpy.ui.borders import edge
from herdpy.ui.look import Look
from herdpy.ui.text import clip, fit, short_path
from herdpy.vt.line import printable
from herdpy.vt.style import styled

PICTURE_ROWS, MIN_TAB_WIDTH, MAX_TAB_WIDTH = 8, 18, 48


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def holdings(snapshot: Json) -> str:
    text = count(snapshot["pane_count"], "pane")
    if snapshot["path"]:
        what = "only the link" if snapshot["path_kind"] == "link" else count(snapshot["file_count"], "file")
        text += f", and {what} at {short_path(snapshot['path'])}"
    return text + (f" ({snapshot['left_out_count']:,} left out)" if snapshot["left_out_count"] else "")


def effects(diff: Json, done: bool = False) -> str:
    parts = {
        "restored_files": ("file", "restored"),
        "deleted_files": ("file", "deleted"),
        "restored_panes": ("pane", "reopened"),
        "newer_panes": ("pane", "moved to a new tab"),
    }
    tense = "" if done else "will be "
    said = [f"{count(diff[name], noun)} {tense}{verb}" for name, (noun, verb) in parts.items() if diff[name]]
    if diff["layout_changed"] and not (diff["restored_panes"] or diff["newer_panes"]):
        said.append(f"{'the' if said else 'The'} layout {tense}put back")
    return ", ".join(said) or ("Only folders change" if diff.get("changes") else "No file or pane to bring back")


def _pane_box(title: str, width: int, height: int, look: Look) -> list[str]:
    if width < 2 or height < 2:
        return [fit(title if width > 2 else "", width)] * height
    side = styled(look.border, "│")
    inside = [side + fit(title * (y == 0), width - 2) + side for y in range(height - 2)]
    return [edge("╭╮", width, look.border, "" if inside else title), *inside, edge("╰╯", width, look.border)]


def _tab_picture(tab: Json, width: int, height: int, look: Look) -> list[str]:
    """The panes tile the tab, so each row is the pieces that cross it, from left to right."""
    rows, (columns, lines) = [""] * height, tab["size"]
    for pane in sorted((pane for pane in tab["panes"] if pane["rect"]), key=lambda pane: pane["rect"][0]):
        x, y, across, down = pane["rect"]
        left, right = (round(at * width / columns) for at in (x, x + across))
        top, bottom = (round(at * height / lines) for at in (y, y + down))
        for row, piece in enumerate(_pane_box(printable(pane["title"]), right - left, bottom - top, look), top):
            rows[row] += piece
    return rows


def picture(tabs: list[Json], width: int, height: int, look: Look) -> list[str]:
    """As many tabs as fit, side by side."""
    shown = tabs[: max(1, width // MIN_TAB_WIDTH)]
    each = min(MAX_TAB_WIDTH, (width + 1) // max(1, len(shown)) - 1)
    columns = []
    for number, tab in enumerate(shown, 1):
        heading = f"tab {number}/{len(tabs)} {printable(tab['label'] or '')}"
        columns.append([fit(styled(look.muted, heading), each), *_tab_picture(tab, each, height - 1, look)])
    return [" ".join(pieces) for pieces in zip(*columns, strict=True)]


def diff_lines(diff: Json, width: int, height: int, look: Look) -> list[str]:
    marks = {"create": (look.success, "+"), "delete": (look.error, "-")}
    lines = [effects(diff), *(styled(look.error, printable(f"! {conflict}")) for conflict in diff["conflicts"][:3])]
    total, room = len(diff["changes"]) + diff["more_changes"], max(0, height - len(lines))
    shown = diff["changes"][: room if total <= room else max(0, room - 1)]
    for change in shown:
        colour, mark = marks.get(change["action"], (look.warning, "~"))
        lines.append(f"{styled(colour, mark)} {printable(change['path'])}{'/' * (change['kind'] == 'folder')}")
    if total > len(shown):
        lines.append(styled(look.muted, f"  and {total - len(shown):,} more"))
    return [clip(line, width) for line in lines]
