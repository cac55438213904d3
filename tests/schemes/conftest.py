"""A key and a plugin for the modules that define a fixture `spec` and a random TAPE."""

import pytest

from tests.support.plugins import open_plugin


@pytest.fixture(scope="module")
def keys(request, spec):
    with open_plugin(spec) as plugin:
        return plugin.keygen(tape=request.module.TAPE)


@pytest.fixture
def plugin(spec, keys):
    with open_plugin(spec, "sanitized") as opened:
        opened.use(keys)
        yield opened
