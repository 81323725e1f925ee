"""Events for scripts. They come from comparing the session with what it was, so no handler has to emit one."""
