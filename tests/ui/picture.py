"""Terminals with colours of their own, and their screens as SVG."""

from html import escape
from itertools import groupby

from herdpy.vt import colours
from herdpy.vt.line import to_cells
from herdpy.vt.style import attributes
from herdpy.vt.terminal import Terminal

#: The foreground, the background, then the first eight colours.
DARK = "d5d9e5 1b1d27 3a3e50 f07886 8fd08a e8c27a 7aa5f7 c79af5 74cfdc b8bdcc"
LIGHT = "2b2e38 fdfcf9 2b2e38 c8283c 2f7d32 99680a 2a5fd0 8c3fc0 14808c 9a9ca5"
WIDTH, HEIGHT, MARGIN = 9, 19, 12
#: Drawn as paths from the middle of their cell, so that they meet in any font.
_STROKES = {"─": "m-4.5 0h9", "│": "m0-9.5v19", "╶": "h4.5", "╴": "h-4.5", "▕": "m4-9.5v19", "└": "m0-9.5v9.5h4.5"}
_STROKES |= {"╭": "m0 9.5v-5q0-4.5 4.5-4.5", "╮": "m0 9.5v-5q0-4.5-4.5-4.5", "├": "h4.5m-4.5-9.5v19"}
_STROKES |= {"╰": "m0-9.5v5q0 4.5 4.5 4.5", "╯": "m0-9.5v5q0 4.5-4.5 4.5"}


def host_of(scheme):
    foreground, background, *palette = (tuple(bytes.fromhex(colour)) for colour in scheme.split())
    return colours.Host({colours.FOREGROUND: foreground, colours.BACKGROUND: background} | dict(enumerate(palette * 2)))


def attach_in(herd, host, size):
    window = herd.attach(size=size)
    window.terminal = Terminal(*size, host=host)
    return window


def _colour(parameter, default, host):
    code, *values = map(int, (parameter or "0").split(";"))
    if values[:1] == [2]:
        return "#" + bytes(values[1:]).hex()
    index = values[1] if values else code % 10 + 8 * (code >= 90) if code else default
    return "#" + bytes(host.colour(index)).hex()


def _run(cells, x, y, style, host):
    """The background and the text of cells that share a style."""
    slots, left, top = attributes(style), x * WIDTH, y * HEIGHT
    ink = _colour(slots.get("foreground"), colours.FOREGROUND, host)
    paper = _colour(slots.get("background"), colours.BACKGROUND, host)
    ink, paper = (paper, ink) if slots.get("reverse") else (ink, paper)
    filled = slots.get("background") or slots.get("reverse")
    back = f'<path d="M{left} {top}h{len(cells) * WIDTH}v{HEIGHT}H{left}z" fill="{paper}"/>' if filled else ""
    looks = {"bold": ' font-weight="bold"', "dim": ' opacity=".6"', "underline": ' text-decoration="underline"'}
    extra = "".join(text for slot, text in looks.items() if slots.get(slot))
    front = ""
    for kind, group in groupby(
        enumerate(cells, x), lambda pair: "line" if pair[1] in _STROKES else pair[1].strip() and 1
    ):
        run = list(group)
        if kind == "line":
            path = "".join(f"M{(at + 0.5) * WIDTH} {top + HEIGHT / 2}{_STROKES[cell]}" for at, cell in run)
            front += f'<path d="{path}" stroke="{ink}" fill="none"/>'
        elif kind:
            text, length = escape("".join(cell for _, cell in run).replace("\0", "")), len(run) * WIDTH
            front += (
                f'<text x="{run[0][0] * WIDTH}" y="{top + 14}" textLength="{length}" fill="{ink}"{extra}>{text}</text>'
            )
    return back, front


def as_svg(window, host):
    window.rows()
    screen, backs, fronts = window.terminal.screen, [], []
    rows, cursor = screen.picture()
    for y, row in enumerate(rows):
        cells, styles = to_cells(row.padded(screen.columns))
        for style, group in groupby(range(len(cells)), styles.__getitem__):
            columns = list(group)
            back, front = _run(cells[columns[0] : columns[-1] + 1], columns[0], y, style, host)
            backs.append(back)
            fronts.append(front)
    if cursor:
        ink = _colour(None, colours.FOREGROUND, host)
        fronts.append(f'<path d="M{cursor[0] * WIDTH} {cursor[1] * HEIGHT + 1}h2v17h-2z" fill="{ink}"/>')
    width, height = screen.columns * WIDTH + 2 * MARGIN, screen.lines * HEIGHT + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="14.95">\n'
        f'<rect width="100%" height="100%" rx="8" fill="{_colour(None, colours.BACKGROUND, host)}"/>\n'
        f'<g transform="translate({MARGIN} {MARGIN})">\n<g shape-rendering="crispEdges">{"".join(backs)}</g>\n'
        + "\n".join(filter(None, fronts))
        + "\n</g>\n</svg>\n"
    )
