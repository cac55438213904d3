"""Schemes from `sigbench new`, with faults planted in them."""

from sigbench.conformance.suite import Options, check_scheme
from sigbench.scaffold.write import write_scheme

# The stateful template at its quickest to build and run.
SMALL = "mine:h=2"
SIGNED = "    *signature_bytes = sizeof *out;\n"
VERIFIED = "    return sb_equal(value, key->root, N) ? SB_OK : SB_ERROR_INVALID;\n"


def plant(user, *changes, manifest=()):
    """Writes the scheme `mine`, with each (old, new) replaced. Returns its source file."""
    source, description = write_scheme(user.workspace, "mine", stateful=True)
    for path, edits in ((source, changes), (description, manifest)):
        text = path.read_text()
        for old, new in edits:
            assert text.count(old) == 1, old
            text = text.replace(old, new)
        path.write_text(text)
    return source


def while_signing(code):
    return SIGNED, f"    {code}\n{SIGNED}"


def while_verifying(code):
    return VERIFIED, f"    {code}\n{VERIFIED}"


def line_of(source, words):
    [number] = [n for n, line in enumerate(source.read_text().splitlines(), 1) if words in line]
    return f"{source.name}:{number}"


def results_of(user, *only, spec=SMALL, target="host", **options):
    results = check_scheme(user.workspace, spec, target, Options(only, **options))
    return {result.check: result for result in results}


def result_of(user, name, **options):
    return results_of(user, name, **options)[name]


def failure_of(user, name, **options):
    result = result_of(user, name, **options)
    assert result.status == "failed", result
    assert result.fix
    assert f"--only {name}" in result.repeat
    return result.message
