"""Where a party listens, and how long a verifier waits for it."""

import re
from dataclasses import dataclass

from sigbench.errors import InputError

LOOPBACK = "127.0.0.1"
LAST_PORT = 65535
# In seconds.
DEFAULT_TIMEOUT = 5.0
LONGEST_TIMEOUT = 86400.0
PATTERN = re.compile(r"(?:\[(?P<six>[\w:.%-]+)\]|(?P<name>[\w.-]*)):(?P<port>[0-9]{1,5})")


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str, source: str, listening: bool = False) -> Address:
    """An empty host is loopback, and only a listener may have port 0. Errors name `source`."""
    match = PATTERN.fullmatch(text)
    first_port = 0 if listening else 1
    if not match or not first_port <= int(match["port"]) <= LAST_PORT:
        raise InputError(
            f"{source}: {text!r} is not HOST:PORT or [IPV6]:PORT "
            f"with a port from {first_port} to {LAST_PORT}"
        )
    host = match["six"] or match["name"] or LOOPBACK
    try:
        host.encode("idna")
    except UnicodeError:
        raise InputError(f"{source}: {host!r} is no host name") from None
    return Address(host, int(match["port"]))
