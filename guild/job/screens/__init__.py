"""The job as screens show it."""
