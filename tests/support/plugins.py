"""Runs a scheme or a probe in any flavour of build."""

import functools
import tempfile
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from sigbench.build.toolchain import find_toolchain
from sigbench.conformance.instruments import Instrument
from sigbench.conformance.targets import HostTarget
from sigbench.link.signer import Secrets
from sigbench.link.worker import Worker
from sigbench.paths import DATA
from sigbench.plugins.catalog import Catalog
from sigbench.targets import HOST
from sigbench.workspace import Workspace

HOST_FLAVOURS = ("host", "portable", "sanitized", "portable-sanitized")
FLAVOURS = (*HOST_FLAVOURS, "avr")

TEST_SCHEMES = DATA / "tests" / "schemes"
CATALOG = Catalog(Workspace(DATA), [path.parent for path in TEST_SCHEMES.glob("*/scheme.toml")])


@dataclass(frozen=True)
class Keys(Secrets):
    public_key: bytes = b""  # with all its slices


class HostPlugin:
    """A key may lack its secret or its public half; `use` then loads the other alone."""

    def __init__(self, worker, folder):
        self.worker = worker
        self.variant = worker.variant
        self.state = b""
        self._folder = folder
        self._files = 0

    def keygen(self, tape=b"", seed=b"seed"):
        """Makes a key and uses it."""
        path = self._new_file()
        self.worker.seed(seed, tape)
        secrets = self.worker.keygen(path)
        if self.variant.sizes.public_slice:
            self.worker.make_slices(0, self.variant.capacity)
        keys = Keys(**asdict(secrets), public_key=path.read_bytes())
        path.unlink()
        self.use(keys)
        return keys

    def use(self, keys):
        if keys.secret_key or keys.secret_table or keys.state:
            self.worker.open_signer(keys)
            self.state = keys.state
        if keys.public_key:
            assert len(keys.public_key) == self.variant.whole_public_key_bytes
            path = self._new_file()
            path.write_bytes(keys.public_key)
            self.worker.open_verifier(path, keys)

    def seek(self, index):
        self.state = self.worker.seek(index).state

    def sign(self, message, tape=b"", seed=b"sign"):
        self.worker.seed(seed, tape)
        signed = self.worker.sign(message)
        self.state = signed.state
        return signed.signature

    def verify(self, signature, message):
        return self.worker.verify(signature, message) is not None

    def recover(self, signature, rest):
        """The head of the message, or None if the signature is rejected."""
        accepted = self.worker.recover(signature, rest)
        return accepted and accepted.head

    def _new_file(self):
        self._files += 1
        return self._folder / f"public-{self._files}"


@functools.cache
def host_program(spec, flavour="host"):
    instrument = Instrument(portable="portable" in flavour, sanitized="sanitized" in flavour)
    return HostTarget(find_toolchain(HOST)).plan(CATALOG.resolve(spec), instrument).build()


@contextmanager
def open_plugin(spec, flavour="host", environment=None):
    """`environment` adds variables for the worker, such as SIGBENCH_CPU_MASK."""
    if flavour not in HOST_FLAVOURS:
        from tests.support.chips import chip_target, open_chip_plugin

        with open_chip_plugin(spec, chip_target(flavour)) as plugin:
            yield plugin
        return
    variant = CATALOG.resolve(spec)
    with (
        tempfile.TemporaryDirectory() as folder,
        Worker(host_program(spec, flavour), variant, environment=environment) as worker,
    ):
        yield HostPlugin(worker, Path(folder))
