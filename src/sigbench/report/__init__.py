"""One self-contained HTML page of stored runs."""
