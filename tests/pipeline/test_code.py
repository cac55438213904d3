"""A job's identity covers the code that measures it."""

import grimp
import pytest

from sigbench.paths import PACKAGE
from sigbench.pipeline.code import code_files, code_identity


@pytest.mark.parametrize("name", ["timed_jobs", "exact_jobs", "leak_job", "typeset"])
def test_it_covers_all_that_a_module_imports(name):
    module = f"sigbench.pipeline.{name}"
    graph = grimp.build_graph("sigbench", cache_dir=None)
    covered = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        for path in code_files(module)
        if path.suffix == ".py" and path.name != "__init__.py"
    }
    assert covered == {module, *graph.find_upstream_modules(module)}


def test_typesetting_covers_its_data_and_measuring_does_not():
    assert PACKAGE / "papers" / "description" / "quantities.toml" in code_files(
        "sigbench.pipeline.typeset"
    )
    measuring = code_files("sigbench.pipeline.timed_jobs", "sigbench.pipeline.exact_jobs")
    assert not [path for path in measuring if "papers" in path.relative_to(PACKAGE).parts]


def test_a_missing_module_is_an_error():
    with pytest.raises(LookupError, match="mesure"):
        code_identity("sigbench.mesure")
