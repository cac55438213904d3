"""Where two records of a firmware's jumps part."""

import struct

import pytest

from sigbench.conformance.places import CHUNK_BYTES, first_difference


@pytest.mark.parametrize("shared", [0, CHUNK_BYTES // 4 - 1, CHUNK_BYTES // 4])
@pytest.mark.parametrize(
    ("one", "other", "branch"),
    [([9, 2], [7], 7), ([5, 7], [5, 9, 1], 7), ([5], [5], None), ([5], [5, 6], None)],
)
def test_the_branch_is_found_in_any_chunk(tmp_path, shared, one, other, branch):
    for name, jumps in (("one", one), ("other", other)):
        (tmp_path / name).write_bytes(bytes(4 * shared) + struct.pack(f"<{len(jumps)}I", *jumps))
    assert first_difference(tmp_path / "one", tmp_path / "other") == branch
