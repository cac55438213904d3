"""Waiting for what other processes do."""

import time

import psutil

PATIENCE_SECONDS = 60


def eventually(condition):
    """Whether it comes to hold."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def all_end(processes):
    return eventually(lambda: all(map(has_ended, processes)))
