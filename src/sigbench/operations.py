"""The operations that sigbench itself knows. A manifest and a platform may add others."""

from dataclasses import dataclass
from typing import Literal, get_args

# The three things that a scheme does. A chip has an image for each.
Side = Literal["keygen", "sign", "verify"]
SIDES: tuple[Side, ...] = get_args(Side)


@dataclass(frozen=True)
class Operation:
    side: Side
    kind: Literal["key", "load", "call", "update", "many", "phase", "server"]
    on_chips: bool = True


# The harness numbers the plugin's own functions in this order.
OPERATIONS = {
    "keygen": Operation("keygen", "key"),
    "load-signer": Operation("sign", "load"),
    "sign": Operation("sign", "call"),
    "load-verifier": Operation("verify", "load"),
    "verify": Operation("verify", "call"),
    "recover": Operation("verify", "call", on_chips=False),
    # Of a forward-secure signer, after each signature.
    "update-key": Operation("sign", "update"),
    # Each on all of N signatures. The last verifies them one by one, as every scheme can.
    **dict.fromkeys(
        ("aggregate", "verify-aggregate", "verify-batch", "verify-each"),
        Operation("verify", "many", on_chips=False),
    ),
    # Of a verifier with elements.
    **dict.fromkeys(("offline", "online", "offline-all"), Operation("verify", "phase", False)),
    # Of a scheme with a role that takes requests.
    **dict.fromkeys(("delay", "serve"), Operation("verify", "server", False)),
}


def _of_kind(*kinds: str) -> tuple[str, ...]:
    return tuple(name for name, one in OPERATIONS.items() if one.kind in kinds)


OWN_OPERATIONS = _of_kind("key", "load", "call")
MANY_OPERATIONS = _of_kind("many")
NUMBERED_OPERATIONS = _of_kind("key", "load", "call", "update", "many")
KEY_OPERATIONS = _of_kind("key", "load")
LOADS = _of_kind("load")
PHASES = _of_kind("phase")
SERVER_OPERATIONS = _of_kind("server")
SIGNING = tuple(name for name, one in OPERATIONS.items() if one.side == "sign")
AGGREGATION = ("aggregate", "verify-aggregate")
CHIP_OPERATIONS = tuple(name for name, one in OPERATIONS.items() if one.on_chips)
