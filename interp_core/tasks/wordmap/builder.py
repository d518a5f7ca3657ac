"""Make a word map: a first picture at once, then fuller ones that stay close to it."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.errors import SenseAtlasError
from interp_core.foundations.progress import Progress, Report, silent
from interp_core.foundations.use import Use
from interp_core.labelling.axes import pool
from interp_core.labelling.centroid_space import load_centroid_space
from interp_core.mathematics.clustering import silhouette
from interp_core.mathematics.projection import project_layers
from interp_core.senses.analysis import Analysis
from interp_core.senses.division import Division
from interp_core.senses.encoding import Encoded
from interp_core.senses.finding import DETAILS
from interp_core.tasks.wordmap import map_cache
from interp_core.tasks.wordmap.request import MapRequest
from interp_core.tasks.wordmap.word_map import WordMap

_FIRST_STAGE = 60  # uses; they take about a second
_GROWTH = 3  # from one stage to the next


def stage_sizes(count: int) -> list[int]:
    """Plan stages that grow geometrically, so that all the previews cost less than the last."""
    sizes = [_FIRST_STAGE]
    while sizes[-1] * 1.5 < count:
        sizes.append(sizes[-1] * _GROWTH)
    return [*sizes[:-1], count]


def pictured_space(request: MapRequest, encoded: Encoded) -> Array:
    """The (uses, pictures, width) vectors that the request's pictures are made of."""
    if request.space == "layers":
        return encoded.vectors
    if request.space == "branch" and encoded.sense_vectors is not None:
        return np.concatenate([encoded.vectors, encoded.sense_vectors[:, None]], 1)
    if request.space == "probe" and (asset := request.senses.labels.centroids):
        return np.asarray(encoded.vectors.astype("f4") @ load_centroid_space(asset).probe.weights)
    name = request.senses.model.id.name
    lacking = "semantic probe" if request.space == "probe" else "sense branch"
    raise SenseAtlasError(
        f"{name} has no {lacking} yet. Look at its own layers, or fit one: "
        f"`sense-atlas fit --model {name}`."
    )


def _stages(
    request: MapRequest, uses: Sequence[Use], known: Encoded | None, report: Report
) -> Iterator[Encoded]:
    """Give ever more of the uses, with their vectors."""
    so_far: Encoded | None = None
    done = 0

    def report_overall(progress: Progress) -> None:
        overall = Progress(progress.task, done + progress.done, len(uses))
        report(overall if progress.total else progress)

    for size in stage_sizes(len(uses)):
        if known:
            so_far = known.take(range(size))
        else:
            fresh = request.senses.reader.encode(uses[done:size], report_overall)
            so_far = Encoded.joined([so_far, fresh]) if so_far else fresh
        done = size
        yield so_far


def map_uses(
    request: MapRequest,
    uses: Sequence[Use],
    report: Report = silent,
    *,
    preview: Callable[[WordMap], None] | None = None,
    known: Encoded | None = None,
) -> WordMap:
    """Map uses that are already drawn. The result is the same with or without `preview`."""
    layout: Future[Array] | None = None
    # Work for one core goes on beside the encoder, or beside the naming of the senses.
    with ThreadPoolExecutor(1) as beside:
        for drawn in _stages(request, uses, known, report):
            is_last = len(drawn.uses) == len(uses)
            own = request.senses.sift(drawn, request.query)
            # Known vectors need one preview, so that the job gives way to others' first pictures.
            is_previewed = preview is not None and not (known and layout)
            space = pictured_space(request, own)
            if not (is_last or is_previewed):
                space = space[:, -1:]  # the next stage starts from the top picture alone
            earlier = layout.result()[: len(space), -1] if layout else None
            layout = beside.submit(project_layers, space, request.projection, earlier)
            if is_last or is_previewed:
                report(Progress("Finding the senses", len(drawn.uses), len(uses)))
                analysis = request.senses.analyse(own, request.query.language_of(own.uses))
                word_map = _describe(request, drawn, analysis, layout, is_preview=not is_last)
                if preview and not is_last:
                    preview(word_map)
    return word_map


def build_map(
    request: MapRequest,
    report: Report = silent,
    preview: Callable[[WordMap], None] | None = None,
    *,
    use_cache: bool = True,
    uses: Sequence[Use] | None = None,
) -> WordMap:
    """Give the whole map, from the cache or else made and kept there."""
    if use_cache and (finished := map_cache.load_map(request)):
        return finished
    known = map_cache.load_vectors(request) if use_cache else None
    drawn = known.uses if known else uses or request.query.draw_uses()
    with ThreadPoolExecutor(1) as beside:
        tally = beside.submit(request.query.tally, drawn)
        word_map = map_uses(request, drawn, report, preview=preview, known=known)
    word_map = word_map.counted(tally.result())
    if use_cache and request.query.may_be_kept:
        map_cache.save_map(word_map, with_vectors=not known)
    return word_map


def _describe(
    request: MapRequest,
    drawn: Encoded,
    analysis: Analysis,
    layout: "Future[Array]",
    *,
    is_preview: bool,
) -> WordMap:
    # A preview has only the default senses, which stand in at every level of detail.
    divisions = request.senses.induce(analysis, [0] * len(DETAILS) if is_preview else DETAILS)
    default = divisions[DETAILS.index(0)]
    supersenses = list(analysis.evidence.supersenses)
    wordnet_keys = list(analysis.evidence.wordnet_keys)
    for row, number in enumerate(default.assignment):
        if default.senses[number].is_name:
            supersenses[row] = default.senses[number].supersense
            wordnet_keys[row] = None
    return WordMap(
        request,
        drawn,
        analysis.encoded,
        layout.result(),
        tuple(divisions),
        tuple(supersenses),
        tuple(wordnet_keys),
        _separation(analysis.encoded, default),
        analysis.evidence.collocates.phrases(),
    )


def _separation(encoded: Encoded, division: Division) -> tuple[float, ...]:
    if len(division.senses) < 2:
        return ()
    assignment = np.array(division.assignment)
    layers = (pool(encoded.vectors, (layer,)) for layer in range(encoded.vectors.shape[1]))
    return tuple(round(silhouette(rows, assignment), 4) for rows in layers)
