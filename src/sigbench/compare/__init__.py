"""Comparing stored runs: changes, ranks, what differed, and an evaluator's verdict."""
