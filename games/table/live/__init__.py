"""Sockets: taps in, patches out."""
