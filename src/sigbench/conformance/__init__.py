"""Holds a plugin to the ABI, and looks for timing leaks: `sigbench check`."""
