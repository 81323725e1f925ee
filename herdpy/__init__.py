"""A terminal multiplexer that loses nothing. Scripts start with `from herdpy import connect`."""

__version__ = "0.1.0"

#: Every process of herdpy's imports this file, so these load on demand. `__init__.pyi` gives their types.
_EXPORTS = {"Client": "protocol.client", "connect": "protocol.client", "HerdpyError": "errors"}
__all__ = list(_EXPORTS)


def __getattr__(name: str) -> object:
    if name not in _EXPORTS:
        raise AttributeError(f"module 'herdpy' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"herdpy.{_EXPORTS[name]}"), name)
