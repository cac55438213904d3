"""Runs the holders of a role in processes of their own, out of the verifier's reach."""

from collections.abc import Sequence

from sigbench.errors import Failure
from sigbench.link.worker import Worker
from sigbench.plugins.variant import Role


class SeparateHolders:
    """A relay for a worker."""

    def __init__(self, role: Role, workers: Sequence[Worker], keys: bytes) -> None:
        """Takes a fresh worker for each holder, and their keys one after another."""
        self._workers = workers
        for number, worker in enumerate(workers):
            worker.open_holder(role, number + 1, keys[number * role.key :][: role.key])

    def ask(self, role: Role, requests: Sequence[bytes]) -> list[bytes]:
        replies = []
        for number, (worker, request) in enumerate(zip(self._workers, requests, strict=True), 1):
            reply = worker.serve(request)
            if reply is None:
                raise Failure(f"{self.describe(role, number)} refused the request")
            replies.append(reply)
        return replies

    def describe(self, role: Role, number: int) -> str:
        return f"{role.name} {number}"
