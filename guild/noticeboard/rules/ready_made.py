"""The jobs that come with the Guild."""

from games.stories.rules.collection import Collection
from guild.noticeboard.rules.outline import JobOutline

ADVENTURES: Collection[JobOutline] = Collection("job.adventure", JobOutline, dict)
