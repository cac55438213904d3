"""Keys and signatures for the operations on many signatures at once."""

from collections.abc import Sequence
from pathlib import Path

from sigbench.link.many import Member
from sigbench.link.signer import Secrets
from sigbench.link.worker import Worker

# The file of a public key, and all the rest.
MemberKey = tuple[Path, Secrets]


def make_keys(worker: Worker, folder: Path, keys: int, signatures: int) -> list[MemberKey]:
    """From the worker's random stream, each good for its share of the signatures."""
    made = []
    for number in range(keys):
        public_key = folder / f"public-{number}"
        made.append((public_key, worker.keygen(public_key)))
        if worker.variant.sizes.public_slice:
            worker.make_slices(0, share(signatures, keys))
    return made


def share(signatures: int, keys: int) -> int:
    """The most that one key signs."""
    return -(-signatures // keys)


def sign_groups(
    signer: Worker, keys: Sequence[MemberKey], groups: Sequence[Sequence[bytes]]
) -> list[list[Member]]:
    """The keys take turns at each group's messages, and each starts every group at index 0."""
    signed = [[Member(0, b"", message) for message in messages] for messages in groups]
    for number, (_, secrets) in enumerate(keys):
        signer.open_signer(secrets)
        for members in signed:
            signer.set_state(secrets.state)
            for place in range(number, len(members), len(keys)):
                message = members[place].message
                members[place] = Member(number, signer.sign(message).signature, message)
    return signed
