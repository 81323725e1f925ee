"""The server's process. Until it is ready, its standard error tells whoever started it what went wrong."""

import gc
import os
import sys

from herdpy.server.options import parse_options

options = parse_options()
if options.keeper is None and os.fork():
    os._exit(0)  # The CLI that started us need not wait for us, nor leave a zombie.

gc.disable()  # Imports make no garbage, and looking for it is a fifth of their time.
from herdpy.server.main import run  # noqa: E402

gc.freeze()
gc.enable()
sys.exit(run(options))
