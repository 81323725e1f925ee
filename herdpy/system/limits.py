"""The limit on open descriptors: high for herdpy's own processes, and as the user had it for panes."""

import os
import resource

WANTED = 10_240
#: Carries the user's limit from one of our processes to the next.
_USERS_LIMIT = "HERDPY_DESCRIPTOR_LIMIT"


def raise_descriptor_limit() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    os.environ.setdefault(_USERS_LIMIT, str(soft))
    wanted = WANTED if hard == resource.RLIM_INFINITY else min(WANTED, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def restore_descriptor_limit() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (int(os.environ.get(_USERS_LIMIT, soft)), hard))
