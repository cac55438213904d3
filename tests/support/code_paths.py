"""Every way in which a plugin can run: each flavour, and the x86-64 code with fewer features."""

from tests.support.plugins import open_plugin

# Values of SIGBENCH_CPU_MASK (primitives/cpu/cpu.h). A feature that the CPU lacks stays off.
CPU_MASKS = {"baseline-cpu": 0, "avx2-only": 1, "adx-only": 2, "aes-ni-only": 4}
# These reach every kernel of a primitive that has one for each job, and what replaces it.
MAIN_PATHS = ("host", "portable", "sanitized", "baseline-cpu", "baseline-cpu@host")
HOST_PATHS = (*MAIN_PATHS, "portable-sanitized", "avx2-only", "aes-ni-only")
PATHS = (*HOST_PATHS, "avr")


def open_path(spec, path):
    """A mask applies to the sanitized build, or as MASK@host to the one that is timed."""
    name, _, flavour = path.partition("@")
    if name in CPU_MASKS:
        environment = {"SIGBENCH_CPU_MASK": str(CPU_MASKS[name])}
        return open_plugin(spec, flavour or "sanitized", environment)
    return open_plugin(spec, path)
