"""Tiny screens that can be read at a glance."""

from herdpy.vt.line import plain, to_cells
from herdpy.vt.style import attributes
from herdpy.vt.terminal import Terminal


def spelt(text):
    return text.replace("␛", "\x1b").encode()


def after(text, columns=5, lines=3, **options):
    """A terminal that has been sent this, with ␛ for ESC."""
    terminal = Terminal(columns, lines, **options)
    terminal.feed(spelt(text))
    return terminal


def shown(terminal):
    """The rows, with | between them."""
    return "|".join(plain(row.text).rstrip() for row in terminal.screen.picture().rows)


def cursor(terminal):
    return terminal.screen.picture().cursor


def scrollback(terminal):
    return [plain(line) for line in terminal.history.read(0, terminal.history.end)]


def answer(terminal, text):
    terminal.feed(spelt(text))
    return terminal.take_replies().decode().replace("\x1b", "␛")


def styles(terminal, y=0):
    """The SGR parameters of each cell of a row, to its end."""
    row = terminal.recoloured(terminal.screen.picture()).rows[y]
    return [";".join(attributes(style).values()) for style in to_cells(row.padded(terminal.screen.columns))[1]]
