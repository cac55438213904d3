import functools

import pytest

from tests.compare.made_up import RunMaker


@pytest.fixture
def make(user):
    return functools.partial(RunMaker, user.workspace)
