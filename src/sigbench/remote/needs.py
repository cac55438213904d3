"""What this machine must have to use an SSH target."""

from collections.abc import Collection

from sigbench.remote.cross import cross_needs
from sigbench.setup.crates import download_needs
from sigbench.setup.recipe import recipes
from sigbench.targets import Remote


def remote_needs(remote: Remote, libraries: Collection[str] = ()) -> set[str]:
    """No library among them: the other machine has its own."""
    needs = {"ssh", *cross_needs(remote.cross_compiler or "")}
    for recipe in recipes(libraries):
        if recipe.build.any_compiler or not remote.cross_compiler:
            needs |= download_needs(recipe.build.crate)
    return needs
