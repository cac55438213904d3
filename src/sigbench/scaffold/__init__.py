"""Starts a new scheme from a working one: `sigbench new`."""
