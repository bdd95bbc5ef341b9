"""Bundles the static files as they are collected, before they are compressed."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from servestatic.storage import CompressedStaticFilesStorage

from games.bundling import scripts
from games.bundling.styles import Styles
from games.table.screens.template_globals import for_seats, static


class BundlingStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        if options.get("dry_run"):
            return
        sources = {
            Path(path).as_posix(): Path(storage.path(source)).read_bytes()
            for path, (storage, source) in paths.items()
            if path.endswith((".css", ".js")) and not path.startswith("vendor")
        }
        styles, built = Styles(sources.__getitem__, static), {}
        for path in (each for each in sources if each.endswith(".css")):
            built[path], built[for_seats(path)] = styles.sheet(path)
        # In development the browser has the modules as they were written, to step through.
        modules = {k: v for k, v in sources.items() if k.endswith(".js") and not settings.DEBUG}
        built |= scripts.bundles(modules) if modules else {}
        for path in modules.keys() - built.keys():
            self.delete(path)
        for path, bundle in built.items():
            Path(self.path(path)).write_bytes(bundle.encode())
        kept = {Path(path).as_posix() for path in paths} - modules.keys()
        yield from super().post_process(dict.fromkeys(kept | built.keys()), **options)
