"""Bundles the static files as they are collected, before they are compressed."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from servestatic.storage import CompressedStaticFilesStorage

from games.bundling import scripts
from games.bundling.styles import Styles
from games.table.screens.template_globals import static, variant


def _stylesheets(sources: dict[str, bytes]) -> Iterator[tuple[str, str]]:
    """A sheet that is imported, and imports nothing, is only a part of others."""
    styles = Styles(sources.__getitem__, static)
    sheets = {path: styles.sheet(path) for path in sources}
    for path in sheets.keys() - (styles.imported - styles.importing):
        yield path, sheets[path].whole
        yield variant(path, "seat"), sheets[path].seat
        yield variant(path, "player"), sheets[path].player


class BundlingStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        if options.get("dry_run"):
            return
        found = {
            Path(path).as_posix(): Path(storage.path(source))
            for path, (storage, source) in paths.items()
        }

        def sources(suffix: str) -> dict[str, bytes]:
            own = (path for path in found if not path.startswith("vendor/"))
            return {path: found[path].read_bytes() for path in own if path.endswith(suffix)}

        used = sources(".css")
        built = dict(_stylesheets(used))
        # In development the browser has the modules as they were written, to step through.
        if not settings.DEBUG:
            used |= (modules := sources(".js"))
            built |= scripts.bundles(modules)
        for path in used:
            self.delete(path)
        for path, bundle in built.items():
            Path(self.path(path)).parent.mkdir(parents=True, exist_ok=True)
            Path(self.path(path)).write_bytes(bundle.encode())
        served = found.keys() - used.keys() | built.keys()
        yield from super().post_process(dict.fromkeys(served), **options)
