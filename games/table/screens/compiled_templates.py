"""Keep compiled templates on disk, as Python keeps its own bytecode.

Compiling is a quarter of an import's work, and most of the first drawing of any screen.
"""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from jinja2.bccache import Bucket, FileSystemBytecodeCache


class CompiledTemplates(FileSystemBytecodeCache):
    """It only saves time, so a full disk or a damaged file means compiling again."""

    def __init__(self, folder: Path, compiler: Iterable[Path]) -> None:
        """`compiler` is every file that bears on what a template compiles to."""
        super().__init__(str(folder))
        sources = b"".join(map(Path.read_bytes, sorted(compiler)))
        self._compiler = hashlib.sha256(sources).hexdigest()

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        """By name alone, so that a new release's files replace the old ones."""
        return super().get_cache_key(name)

    def get_source_checksum(self, source: str) -> str:
        return super().get_source_checksum(self._compiler + source)

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(exist_ok=True)
            super().dump_bytecode(bucket)
