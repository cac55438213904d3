import pytest

from sigbench.remote.connection import hang_up
from tests.support.sshd import Sshd


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    started = Sshd(tmp_path_factory.mktemp("sshd"))
    yield started
    started.stop()


@pytest.fixture
def sshd(server, user):
    user.add_scheme("toy")
    yield server
    hang_up()
    for program in (server.folder / "bin").iterdir():
        program.unlink()
