"""What vi's keys do to a viewport: counts, motions, selections and searches."""

import re
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice

from herdpy.protocol.commands.pane_scrollback import MAX_SEARCH_LENGTH
from herdpy.server.copying import finding, motions
from herdpy.server.copying.page import Point
from herdpy.server.copying.selection import Kind, Selection
from herdpy.server.copying.viewport import Viewport
from herdpy.vt.keys import Key
from herdpy.vt.line import printable

#: Something that may take long. It yields wherever it may be paused.
Work = Iterator[None]

MAX_COUNT = 9999
CANCEL_KEYS = ("escape", "ctrl+c")

_SYNONYMS = {"left": "h", "down": "j", "up": "k", "right": "l", "home": "0", "end": "$", "backspace": "h"}
_SYNONYMS |= {"pageup": "ctrl+b", "pagedown": "ctrl+f", "space": "v", "ctrl+j": "enter", "ctrl+c": "q"}
_KINDS: dict[str, Kind] = {"v": "character", "V": "line", "ctrl+v": "block"}
_WORDS = {"w": motions.WORD, "W": motions.BIG_WORD}
#: After `y`, these motions take whole lines, and these stop short of their far end.
_BY_LINES, _EXCLUSIVE = {*"jkgGHML"}, {*"hlwWbB0^{}"}
#: In halves of the view.
_TURNS = {"ctrl+b": -2, "ctrl+u": -1, "ctrl+d": 1, "ctrl+f": 2}


class Keys:
    def __init__(self, view: Viewport, copy: Callable[[Selection], Work], tell: Callable[[str], None]) -> None:
        self.selection: Selection | None = None
        #: What is marked, and what `n` looks for.
        self.search = ""
        #: The search that is being typed, with its "/" or "?".
        self.prompt = ""
        self.leaving = False
        #: Whether a `y` waits to be told what to copy.
        self.yanking = False
        self._view = view
        self._copy = copy
        self._tell = tell
        self._backward = True
        self._count = 0
        #: An f, F, t, T or i that waits for its character, and the last search for one.
        self._awaited = ""
        self._last_find: tuple[str, str] | None = None

    def press(self, key: Key) -> Work:
        name = _SYNONYMS.get(key.name, key.name)
        if self.prompt:
            yield from self._edit_prompt(key)
        elif self._awaited == "i":
            yield from self._take_word(key.typed)
        elif self._awaited:
            self._last_find, self._awaited = (self._awaited, key.typed), ""
            yield from self._act(";")
        elif name in ("f", "F", "t", "T") or (name == "i" and (self.selection or self.yanking)):
            self._awaited = name
        elif re.fullmatch("[0-9]" if self._count else "[1-9]", key.name):
            self._count = min(MAX_COUNT, self._count * 10 + int(key.name))
        else:
            yield from self._act(name)

    def _act(self, name: str) -> Work:
        count, self._count = self._count, 0
        if self.yanking:
            yield from self._yank(name, count)
        elif name == "y" and not self.selection:
            self.yanking, self._count = True, count
        elif name in _KINDS:
            self._select(_KINDS[name])
        elif name in ("/", "?"):
            self.prompt = name
        elif name in ("n", "N"):
            yield from self._find(self._backward != (name == "N"), count or 1)
        elif name in ("*", "#"):
            yield from self._find_word(backward=name == "#")
        elif name == "o" and self.selection:
            self._view.go(self.selection.anchor)
            self.selection = self.selection._replace(anchor=self.selection.end, end=self.selection.anchor)
        elif name == "escape" and self.selection:
            self.selection = None
        elif name in ("y", "Y", "enter", "q", "escape"):
            yield from self._leave(name)
        else:
            self._move(name, count)
            self.follow_cursor()

    def _leave(self, name: str) -> Work:
        cursor = self._view.cursor
        if name == "Y":
            self.selection = Selection("line", self.selection.anchor if self.selection else cursor, cursor)
        if self.selection and name in ("y", "Y", "enter"):
            yield from self._copy(self.selection)
        self.leaving = True

    def _yank(self, name: str, count: int) -> Work:
        """Copy from the cursor to where a motion leads. Any other key gives that up."""
        view, start, self.yanking = self._view, self._view.cursor, False
        if name == "y":
            self.selection = Selection("line", start, Point(min(start.line + max(0, count - 1), view.page.last)))
        else:
            self._move(name, count)
            first, last = sorted((start, view.cursor))
            if first == last:
                return
            if name in _EXCLUSIVE:
                last = last._replace(at=last.at - 1) if last.at else motions.last_of(view.page, last.line - 1)
            self.selection = Selection("line" if name in _BY_LINES else "character", first, last)
        yield from self._leave("y")

    def _take_word(self, kind: str) -> Work:
        yanking, self.yanking, self._awaited = self.yanking, False, ""
        if kind in _WORDS:
            first, last = motions.word_around(self._view.page, self._view.cursor, _WORDS[kind])
            self.selection = Selection("character", first, last)
            self._view.go(last)
            if yanking:
                yield from self._leave("y")

    def _select(self, kind: Kind) -> None:
        if kind != "block":
            self._view.keep_on_text()
        cursor = self._view.cursor
        selection = Selection(kind, self.selection.anchor if self.selection else cursor, cursor)
        self.selection = None if self.selection and self.selection.kind == kind else selection

    def follow_cursor(self) -> None:
        if self.selection:
            self.selection = self.selection._replace(end=self._view.cursor)

    def _move(self, name: str, count: int) -> None:
        view, page, times = self._view, self._view.page, count or 1
        if name in motions.MOTIONS:
            self._go(motions.MOTIONS[name](page, view.cursor), times)
        elif name in (";", ",") and self._last_find:
            key, character = self._last_find
            self._go(motions.to_character(page, view.cursor, key if name == ";" else key.swapcase(), character), times)
        elif name in ("j", "k"):
            view.go_down(times if name == "j" else -times)
        elif name in ("ctrl+e", "ctrl+y"):
            view.scroll(times if name == "ctrl+e" else -times)
        elif name in _TURNS:
            rows = min(MAX_COUNT, max(1, view.height * abs(_TURNS[name]) // 2) * times)
            view.turn(rows if _TURNS[name] > 0 else -rows)
        elif name in ("H", "M", "L"):
            view.go(view.point_at(0, (view.height - 1) * "HML".index(name) // 2))
        elif name in ("g", "G"):
            view.go(Point(page.start))
            if name == "G" or count:
                view.go(Point(min(page.start + count - 1, page.last) if count else page.last), centre=True)
        if not (self.selection and self.selection.kind == "block"):
            view.keep_on_text()

    def _go(self, stops: Iterator[Point], times: int) -> None:
        for stop in deque(islice(stops, times), maxlen=1):
            if not (self.selection and self.selection.kind == "block"):
                stop = min(stop, motions.last_of(self._view.page, stop.line))
            self._view.go(stop)

    def add_to_prompt(self, text: str) -> None:
        self.prompt = (self.prompt + printable(text))[: MAX_SEARCH_LENGTH + 1]

    def _edit_prompt(self, key: Key) -> Work:
        prompt = self.prompt
        shorter = {"backspace": prompt[:-1], "ctrl+h": prompt[:-1], "ctrl+u": prompt[0]}
        shorter["ctrl+w"] = prompt[: prompt.rstrip().rfind(" ") + 1] or prompt[0]
        if key.name in ("enter", "ctrl+j"):
            self.prompt, self.search, self._backward = "", prompt[1:] or self.search, prompt[0] == "?"
            yield from self._find(self._backward)
        elif key.name in CANCEL_KEYS:
            self.prompt = ""
        elif key.name in shorter:
            self.prompt = shorter[key.name]
        else:
            self.add_to_prompt(key.typed)

    def _find_word(self, backward: bool) -> Work:
        page = self._view.page
        first, last = motions.word_around(page, self._view.cursor, motions.WORD)
        if word := "".join(page.spelling(first.line).graphemes[first.at : last.at + 1]).strip():
            self.search, self._backward = word[:MAX_SEARCH_LENGTH], backward
            self._view.go(first)
            yield from self._find(backward)

    def _find(self, backward: bool, times: int = 1) -> Work:
        view = self._view
        for _ in range(times if self.search else 0):
            found = yield from finding.next_match(view.page, finding.pattern_of(self.search), view.cursor, backward)
            if found is None:
                self._tell(f"Not found: {self.search}")
                return
            view.go(found, centre=True)
            self.follow_cursor()
            yield

    def jump(self, line: int | None, search: str) -> Work:
        """Start on a line, or on the newest match. The line may have been dropped since it was found."""
        view, page = self._view, self._view.page
        self.search = search
        if line is None:
            view.go(Point(page.last, len(page.spelling(page.last).graphemes)) if search else view.cursor)
        else:
            line = min(max(line, page.start), page.end - 1)
            matches = finding.spans(page, finding.pattern_of(search), line) if search else []
            view.go(Point(line, matches[0][0] if matches else 0), centre=True)
            if matches:
                return
        yield from self._find(backward=True)
