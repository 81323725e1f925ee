"""The limit on open descriptors: high for herdpy's own processes, and as the user had it for panes."""

import errno
import os
import resource

import psutil

WANTED = 10_240
#: Panes leave so many for saving and for connections.
RESERVED = 32
#: Carries the user's limit from one of our processes to the next.
_USERS_LIMIT = "HERDPY_DESCRIPTOR_LIMIT"


def raise_descriptor_limit() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    os.environ.setdefault(_USERS_LIMIT, str(soft))
    wanted = WANTED if hard == resource.RLIM_INFINITY else min(WANTED, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _in_use_and_limit() -> tuple[int, int]:
    return psutil.Process().num_fds(), resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def descriptors_abound() -> bool:
    in_use, limit = _in_use_and_limit()
    return in_use < limit // 4


def check_room_for_pane() -> None:
    in_use, limit = _in_use_and_limit()
    if in_use + min(RESERVED, limit // 4) >= limit:
        raise OSError(errno.EMFILE, f"too many panes for the limit of {limit} open files (ulimit -Hn)")


def restore_descriptor_limit() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (int(os.environ.get(_USERS_LIMIT, soft)), hard))
