"""Hands a plan to Snakemake and to its steps, so that it is made only once."""

import io
import pickle
import sys
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from sigbench.errors import SigbenchError
from sigbench.files import describe_invalid, digest, write_atomically
from sigbench.pipeline.reproduction import Order, Reproduction
from sigbench.pipeline.steps import planned_part
from sigbench.workspace import Workspace

UNNAMED_CLUSTER = "unnamed"
# The key of Snakemake's configuration by which `sigbench reproduce` names its plan.
PLANNED = "planned"
WHOLE = "reproduction"
# Snakemake and its steps run in the workspace.
HERE = Workspace(Path())


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        return (Workspace, (HERE.root,)) if isinstance(value, Workspace) else NotImplemented


def hand_over(reproduction: Reproduction) -> Path:
    """Writes an archive of the whole and of each job. Its path is relative to the workspace."""
    parts = {WHOLE: reproduction, **{one: reproduction.step(one) for one in reproduction.plan.jobs}}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in parts.items():
            with archive.open(name, "w") as file:
                _Pickler(file).dump(part)
    path = planned_path(reproduction)
    write_atomically(reproduction.workspace.root / path, content.getvalue())
    return path


def planned_path(reproduction: Reproduction) -> Path:
    return HERE.scratch / "planned" / reproduction.plan.identity


def take_over(planned: Path) -> Reproduction:
    reproduction: Reproduction = planned_part(planned, WHOLE)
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
