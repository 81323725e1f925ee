"""A pane's terminal: the emulator, with the shortcuts that make it fast."""

from herdpy.vt import flood, modes
from herdpy.vt.colours import Host
from herdpy.vt.emulator import Emulator
from herdpy.vt.history import History, Limits
from herdpy.vt.key_encoder import Keyboard
from herdpy.vt.recolour import recolouring
from herdpy.vt.screen import Picture

END_OF_UPDATE = b"\x1b[?2026l"
#: Bytes to emulate before looking for a flood again. It doubles while none is found.
FIRST_RETRY_BYTES = 512


class Terminal(Emulator):
    def __init__(self, columns: int, lines: int, limits: Limits | None = None, host: Host | None = None) -> None:
        self.history = History(flood.decode, limits or Limits())
        super().__init__(columns, lines, self.history, host or Host())

    @property
    def keyboard(self) -> Keyboard:
        """How the program wants its keys."""
        screen = self.screen
        return Keyboard(
            kitty_flags=screen.own.keyboard_flags[-1],
            modify_other_keys=screen.modify_other_keys,
            application_cursor=modes.APPLICATION_CURSOR in screen.mode,
            application_keypad=modes.APPLICATION_KEYPAD in screen.mode,
            backspace_is_bs=modes.BACKSPACE_IS_BS in screen.mode,
            newline=modes.NEWLINE in screen.mode,
        )

    def recoloured(self, picture: Picture) -> Picture:
        """A picture as it looks with the program's own palette, and in reverse video if that is on."""
        palette, reverse = self.commands.palette, modes.REVERSE_VIDEO in self.screen.mode
        if not (palette or reverse):
            return picture
        return picture._replace(rows=list(map(recolouring(frozenset(palette.items()), reverse), picture.rows)))

    @property
    def cursor_shape(self) -> int:
        """As DECSCUSR numbers it. terminfo's "very visible" cursor is a blinking block."""
        return self.screen.cursor_shape or int(modes.CURSOR_BLINK in self.screen.mode)

    def feed(self, data: bytes) -> None:
        """Take a program's output."""
        finished = data.rfind(END_OF_UPDATE) if b"\x1b" in data else -1
        if finished > 0:
            # Nobody can look before these updates end, so no picture is kept from before them.
            self.screen.hold_updates = False
            try:
                self._feed_lines(data[:finished])
            finally:
                self.screen.hold_updates = True
            data = data[finished:]
        self._feed_lines(data)

    def _feed_lines(self, data: bytes) -> None:
        screen = self.screen
        position, stride = 0, FIRST_RETRY_BYTES
        line_end = data.find(b"\n") + 1
        while line_end and len(data) - line_end > 2 * screen.lines:
            self.emulate(data[position:line_end])
            position = line_end
            if self.tokenizer.idle and flood.is_ready(screen):
                end, count = flood.skippable(data, position)
                if count >= screen.lines:
                    visible = end
                    for _ in range(screen.lines - 1):
                        visible = data.rfind(b"\n", position, visible - 1) + 1
                    flood.skip(screen, data[position:visible], count - screen.lines + 1)
                    self.emulate(data[visible:end])
                    position, stride = end, FIRST_RETRY_BYTES
            line_end = data.find(b"\n", position + stride) + 1
            stride *= 2
        self.emulate(data[position:])

    def resize(self, columns: int, lines: int) -> None:
        self.screen.resize(lines, columns)
        self.report_resize()
