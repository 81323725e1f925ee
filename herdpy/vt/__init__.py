"""The terminal emulator: bytes in, rows out; keys in, bytes out. It does no I/O."""
