"""Where file systems are mounted."""

import os
import re


def mount_points() -> set[str]:
    """Linux's table, which also shows the bind mounts that a device number does not. Empty elsewhere."""
    try:
        with open("/proc/self/mounts", "rb") as table:
            points = [line.split(b" ")[1] for line in table]
    except OSError:
        return set()
    return {os.fsdecode(re.sub(rb"\\([0-7]{3})", lambda code: bytes([int(code[1], 8)]), point)) for point in points}
