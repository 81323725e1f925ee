"""A session is running while some process holds its lock."""

import fcntl
import os


def acquire(path: str, how: int = fcntl.LOCK_EX) -> int | None:
    """A descriptor that holds the lock until its last copy is closed, or None if it is taken."""
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(descriptor, how | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        return None
    return descriptor


def is_held(path: str) -> bool:
    if not os.path.exists(path):
        return False
    descriptor = acquire(path, fcntl.LOCK_SH)
    if descriptor is not None:
        os.close(descriptor)
    return descriptor is None
