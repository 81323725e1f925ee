from herdpy.errors import HerdpyError as HerdpyError
from herdpy.protocol.client import Client as Client
from herdpy.protocol.client import connect as connect

__version__: str
