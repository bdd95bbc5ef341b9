"""Snapshots in, HTML out. Page load, push and reconnect all draw through `frame.draw`."""
