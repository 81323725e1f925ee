import asyncio
import re
from itertools import islice

from herdpy.model.session import Session
from herdpy.protocol.command import Json
from herdpy.protocol.commands.pane_search import PaneSearch
from herdpy.server.copying import finding
from herdpy.server.copying.page import Page
from herdpy.server.panes import Panes

MAX_TEXT_LENGTH = 400
BLOCKS_PER_TURN = 8


def _excerpt(text: str, pattern: re.Pattern[str]) -> str:
    if len(text) <= MAX_TEXT_LENGTH:
        return text
    found = pattern.search(text)
    start = max(0, found.start() - MAX_TEXT_LENGTH // 4) if found else 0
    end = start + MAX_TEXT_LENGTH
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))


async def _newest(page: Page, pattern: re.Pattern[str], count: int) -> list[tuple[int, str]]:
    """Lines that match, with their numbers. A thread takes short turns, so that a search can be cancelled."""
    numbers = finding.matching_lines(page, pattern, page.start, page.end, backward=True)
    blocks = ([(line, _excerpt(page.text(line), pattern)) for line in block] for block in numbers)
    hits: list[tuple[int, str]] = []
    while len(hits) < count and (turn := await asyncio.to_thread(list, islice(blocks, BLOCKS_PER_TURN))):
        hits += [hit for block in turn for hit in block]
    return hits[:count]


async def search(command: PaneSearch, session: Session, panes: Panes) -> Json:
    only = session.find_workspace(command.workspace_id).workspace if command.workspace_id else None
    places = [session.find_pane(command.pane_id)] if command.pane_id else list(session.locations())
    pattern = finding.pattern_of(command.text)
    found: list[tuple[int, Json]] = []
    for workspace, tab, record in places:
        if only not in (None, workspace) or not (pane := panes.get(record.id)):
            continue
        page = Page(pane.terminal.screen)
        ids = {"pane_id": record.runtime_id, "terminal_id": record.id}
        ids |= {"workspace_id": workspace.runtime_id, "tab_id": tab.runtime_id}
        hits = await _newest(page, pattern, command.limit + 1)
        # Lines carry no time, so the newest is the one nearest to the end of its pane.
        found += [(page.last - line, {**ids, "line": line, "text": text}) for line, text in hits]
        found = sorted(found, key=lambda hit: hit[0])[: command.limit + 1]
    matches = [match for _, match in found[: command.limit]]
    return {"type": "pane_search", "matches": matches, "truncated": len(found) > command.limit}
