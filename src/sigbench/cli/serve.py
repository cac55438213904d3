"""`sigbench serve`: one holder of a role, as a server."""

from pathlib import Path
from typing import Annotated

import typer

from sigbench.address import LOOPBACK, Address, parse_address
from sigbench.errors import InputError

Scheme = Annotated[str | None, typer.Argument(help="By default, the key's scheme.")]
Key = Annotated[Path, typer.Option(metavar="FILE", help="The holder's key, such as party-1.key.")]
Listen = Annotated[
    str | None, typer.Option(metavar="HOST:PORT", help="In place of --host and --port.")
]
Host = Annotated[str | None, typer.Option("--host", metavar="HOST", help=f"By default {LOOPBACK}.")]
Port = Annotated[
    int | None, typer.Option("--port", metavar="PORT", help="By default 0, which picks a free one.")
]


def serve(
    context: typer.Context,
    key: Key,
    scheme: Scheme = None,
    listen: Listen = None,
    host: Host = None,
    port: Port = None,
) -> None:
    """Run one party for verifiers to ask, until it is interrupted or terminated."""
    from sigbench.keys.serve import serve_file

    serve_file(context.obj, scheme, key, _address(listen, host, port), typer.echo)


def _address(listen: str | None, host: str | None, port: int | None) -> Address:
    if listen is None:
        joined = Address((host or "").strip("[]"), port or 0)
        return parse_address(str(joined), "--host and --port", listening=True)
    if host is not None or port is not None:
        raise InputError("give either --listen, or --host and --port")
    return parse_address(listen, "--listen", listening=True)
