"""A number that tells when it is compared or calculated with."""

from collections.abc import Callable
from itertools import count
from typing import Any

USES = "lt le gt ge neg pos abs add radd sub rsub mul rmul truediv float int round"
_serials = count()


def tripwire(
    value: float, on_use: Callable[[], object], *, disguised: bool = False
) -> Any:
    """No cache takes it for the plain number. If disguised, not even by its `str`."""
    wire = _WIRES[type(value)](value)
    wire.on_use, wire.key = on_use, f"{value}#{next(_serials)}"
    wire.text = wire.key if disguised else str(value)
    return wire


def _wire_class(kind: type) -> Any:
    # The recorder follows named parameters, and must take none of these for a visit.
    def telling(method: Callable[..., Any]) -> Callable[..., Any]:
        def used(*args: Any) -> Any:
            args[0].on_use()
            return method(*args)

        return used

    methods = {f"__{n}__": telling(getattr(kind, f"__{n}__")) for n in USES.split()}
    methods["__str__"] = lambda *args: args[0].text
    methods["__repr__"] = lambda *args: args[0].key
    methods["__hash__"] = lambda *args: hash(args[0].key)
    methods["__deepcopy__"] = lambda *args: args[0]
    return type(kind.__name__, (kind,), methods)


_WIRES: dict[type, Any] = {kind: _wire_class(kind) for kind in (int, float)}
