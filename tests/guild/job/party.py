"""The characters of the `job` fixture, by number."""

ASH, BRIN, COLE = 1, 2, 3
