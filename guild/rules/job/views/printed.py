"""The sheet on one page, for printing."""

from collections.abc import Mapping

from games.rules.regions import Layout, Leaf
from games.rules.sight import Sight
from guild.rules.job.state import Job
from guild.rules.job.views.board import board_of


def layout(job: Job | None, sight: Sight, query: Mapping[str, str]) -> Layout:
    figures = board_of(job, sight).figures.values() if job else ()
    asked = query.get("character")
    pages = tuple(
        figure.leaf(
            "printed.html:page", figure.view, figure.duties, figure.member.sheet.tokens_carried
        )
        for figure in figures
        if asked in (None, str(figure.character))
    )
    return Layout(stage=(Leaf("job-print", "job/printed.html:tools", bool(pages)), *pages))
