"""The host judges a chip's work, and a failure says which of the two is at fault."""

from sigbench.chip.verifier import REFUSALS, Case
from sigbench.errors import Failure
from sigbench.link.signer import PluginError
from sigbench.link.worker import Worker


class Disagreement(Failure):
    """The chip's result is not the host's."""


class HostFailure(Failure):
    """It says nothing about the chip."""


def host_accepts(host: Worker, case: Case) -> bool:
    """The same errors count as a rejection as on a chip."""
    host.set_verifier_state(case.state)
    try:
        return host.verify(case.signature, case.message) is not None
    except PluginError as error:
        if error.status not in REFUSALS:
            raise
        return False
