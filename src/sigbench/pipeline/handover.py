"""Hands a plan to Snakemake and to its steps, so that it is made only once."""

import io
import pickle
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from sigbench.errors import Failure, SigbenchError
from sigbench.files import describe_invalid, digest, write_atomically
from sigbench.pipeline.reproduction import Order, Reproduction
from sigbench.workspace import Workspace

UNNAMED_CLUSTER = "unnamed"
# The key of Snakemake's configuration by which `sigbench reproduce` names its plan.
PLANNED = "planned"
# Snakemake and its steps run in the workspace.
HERE = Workspace(Path())


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        return (Workspace, (HERE.root,)) if isinstance(value, Workspace) else NotImplemented


def hand_over(reproduction: Reproduction) -> Path:
    """Returns the file that `take_over` needs, relative to the workspace."""
    content = io.BytesIO()
    _Pickler(content).dump(reproduction)
    path = planned_path(reproduction)
    write_atomically(reproduction.workspace.root / path, content.getvalue())
    return path


def planned_path(reproduction: Reproduction) -> Path:
    return HERE.scratch / "planned" / reproduction.plan.identity


def take_over(planned: Path) -> Reproduction:
    if not planned.exists():
        raise Failure(f"{planned.absolute()} is missing; every node must share the workspace")
    reproduction: Reproduction = pickle.loads(planned.read_bytes())
    return reproduction


def for_snakemake(config: Mapping[str, object], main_process: bool, submits: bool) -> Reproduction:
    """Plans only if the user started Snakemake, and never in a job, which may be elsewhere."""
    try:
        if PLANNED in config:
            return take_over(Path(str(config[PLANNED])))
        order = _from_config(config)
        latest = HERE.scratch / "ordered" / digest(order.model_dump())
        if not main_process:
            return take_over(latest)
        if submits and not order.cluster:
            order = order.model_copy(update={"cluster": UNNAMED_CLUSTER})
        reproduction = Reproduction(HERE, order, set_up=True)
    except SigbenchError as error:
        sys.exit(f"sigbench: {error}")
    reproduction.drop_stale()
    write_atomically(latest, hand_over(reproduction).read_bytes())
    return reproduction


def _from_config(config: Mapping[str, object]) -> Order:
    given = {
        name: ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        for name, value in config.items()
        if value
    }
    try:
        return Order.model_validate(given)
    except ValidationError as error:
        sys.exit(describe_invalid(Path("--config"), error))
