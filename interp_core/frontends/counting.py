"""Count a word's senses for the command line and for Python, with the user's saved work."""

from interp_core.corpora.groups import Grouping
from interp_core.foundations.progress import Report
from interp_core.frontends import saved_work
from interp_core.frontends.given import Table
from interp_core.senses.counts import SenseCounts
from interp_core.tasks.wordmap.builder import build_map
from interp_core.tasks.wordmap.request import MapRequest
from interp_core.tasks.wordmap.word_map import counts_of, with_drafts, with_senses


def count_in_groups(
    request: MapRequest,
    grouping: Grouping,
    senses: Table,
    *,
    detail: int,
    use_saved: bool,
    report: Report,
    encoding: str | None = None,
) -> SenseCounts:
    """Count the senses that the word's map has. The map is cached, so a stopped count resumes."""
    query = request.query
    given = saved_work.senses_given([query], senses, encoding, use_saved=use_saved)
    answers = saved_work.answers_for(query, use_saved=use_saved)
    word_map = with_senses(build_map(request, report), given.get(query.text))
    return counts_of(with_drafts(word_map, detail, report), detail, grouping, answers, report)
