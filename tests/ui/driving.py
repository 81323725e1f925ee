"""Keys and clicks for a window."""

#: In the kitty form, which needs no pause after it.
ESCAPE = "\x1b[27u"
UP, DOWN, LEFT = "\x1b[A", "\x1b[B", "\x1b[D"


def click(window, text, button=0):
    """On the first place where the text shows."""
    window.wait_text(text)
    y, row = next((y, row) for y, row in enumerate(window.rows()) if text in row)
    place = f"\x1b[<{button};{row.index(text) + 1};{y + 1}"
    window.type(f"{place}M{place}m")


def echo(window, word):
    """Returns once the focused shell has answered, and so once all that was typed before has been dealt with."""
    window.type(f"echo {word}-$((1+1))\r")
    window.wait_text(f"{word}-2")


def styled_text(window):
    window.rows()
    return "\n".join(row.text for row in window.terminal.screen.picture().rows)


def pane_size(herd):
    area = herd.call("pane.layout")["layout"]["area"]
    return area["width"], area["height"]


def labels(herd, noun):
    return [each["label"] for each in herd.call(f"{noun}.list")[f"{noun}s"]]
