"""A library's recipe.py, as the core has loaded it."""

from sigbench.files import load_module
from sigbench.setup.library_description import LIBRARY_FOLDERS

liboqs = load_module(LIBRARY_FOLDERS / "liboqs" / "recipe.py")
