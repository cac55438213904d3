"""`sigbench bench`."""

from typing import Annotated

import typer

from sigbench.cli.reproduce import Fresh, Full

Schemes = Annotated[list[str], typer.Argument(metavar="SCHEME...", help="NAME[:PARAMS][@IMPL]")]
Targets = Annotated[
    list[str] | None,
    typer.Option("--target", metavar="T", help="host (default), a chip, a board: see `list`."),
]
Operations = Annotated[
    list[str] | None,
    typer.Option("--operation", metavar="OP", help="keygen, sign, verify...; by default all."),
]
MessageBytes = Annotated[int, typer.Option(metavar="N", min=0, help="The length of each message.")]
Signatures = Annotated[
    list[int] | None,
    typer.Option(metavar="N", min=1, help="Also aggregate and verify N signatures at once."),
]
Keys = Annotated[int, typer.Option(metavar="K", min=1, help="The keys that share those N.")]
Samples = Annotated[
    int | None, typer.Option(metavar="N", min=1, max=10**7, help="Samples of each operation.")
]
TimeLimit = Annotated[
    float | None,
    typer.Option(metavar="SECONDS", min=0.01, max=1e6, help="For one call, over the manifest's."),
]
Seed = Annotated[str, typer.Option(metavar="TEXT", help="Decides keys, messages and their order.")]
Count = Annotated[bool, typer.Option("--count", help="Also count hashes and group operations.")]
Profile = Annotated[
    bool, typer.Option("--profile", help="Also give each function's cycles, on a simulated chip.")
]
Json = Annotated[bool, typer.Option("--json", help="Print the rows as JSON, and nothing else.")]


def bench(
    context: typer.Context,
    schemes: Schemes,
    target: Targets = None,
    operation: Operations = None,
    message_bytes: MessageBytes = 32,
    signatures: Signatures = None,
    keys: Keys = 1,
    samples: Samples = None,
    time_limit: TimeLimit = None,
    seed: Seed = "sigbench",
    count: Count = False,
    profile: Profile = False,
    full: Full = False,
    fresh: Fresh = False,
    json: Json = False,
) -> None:
    """Measure schemes, interleaved, and store the run.

    --target, --operation and --signatures may repeat.
    """
    from sigbench.cli.display import print_rows
    from sigbench.cli.ending import report_failures
    from sigbench.measure.records import Request
    from sigbench.measure.task import Settings
    from sigbench.pipeline.bench import bench as measure
    from sigbench.store.export import rows_as_json
    from sigbench.targets import usual_chip

    operations = tuple(operation or ())
    requests = [
        Request(
            scheme=scheme,
            target=name,
            operations=operations,
            message_bytes=message_bytes,
            signatures=many,
            keys=keys,
            counts=count,
        )
        for name in target or [usual_chip().name if profile else "host"]
        for scheme in schemes
        for many in signatures or (None,)
    ]
    settings = Settings(
        full=full, samples=samples, time_limit=time_limit, seed=seed, profile=profile
    )
    run = measure(context.obj, requests, settings, fresh)
    if json:
        typer.echo(rows_as_json(run.rows))
    else:
        print_rows(run)
    report_failures(run)
