"""Sample tables. Each module has `make() -> Script`, and its name is the demo's."""
