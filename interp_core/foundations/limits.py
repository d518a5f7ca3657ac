"""The stated limits. docs/running.md lists them for users."""

from interp_core.foundations.errors import SenseAtlasError

MAX_USES = 10_000
MAX_SHARED_USES = 2_000
MAX_QUERY_CHARACTERS = 200
MAX_PAGE_CHARACTERS = 100_000
MAX_DRAFT_CHARACTERS = 500_000
MAX_RECORD_CHARACTERS = 5_000_000
MAX_UPLOAD_MB = 200
MAX_UNPACKED_BYTES = 20 * 10**9
MAX_SHARED_UNPACKED_BYTES = 500 * 10**6
MAX_IN_MEMORY_BYTES = 500 * 10**6
MAX_PACKING_RATIO = 200
PACKING_RATIO_APPLIES_FROM = 100 * 10**6
MAX_ARCHIVE_MEMBERS = 200_000
MAX_EMPTY_CELLS = 3_000_000
MAX_EMPTY_CELLS_PER_FILLED = 20
MAX_PDF_PAGE_BYTES = 50 * 10**6
MAX_PDF_PAGE_CHARACTERS = 500_000
MAX_EXAMPLES = 50_000
MAX_LABELS = 200
MAX_SENSES = 100
MAX_DEFINITION = 2_000
MAX_COMPARED_WORDS = 2_000
MAX_SHARED_COMPARED_WORDS = 50
MAX_SURVEYED_WORDS = 50_000
MAX_SHARED_SURVEYED_WORDS = 100
MAX_DICTIONARY_MB = 50
MAX_GROUPS = 30
MAX_COUNTED_GROUPS = 500
MAX_SHARED_LABELLED_WORDS = 500_000
MAX_VISITOR_THINGS = {
    "corpora": 10,
    "dictionaries": 10,
    "axes": 20,
    "saved senses": 100,
    "corrections": 5_000,
}
MAX_VISITOR_MB = 1_000
MAX_VISITORS_MB = 20_000
MAX_VISITORS = 1_000
MAX_QUEUED_JOBS = 200


def too_many(what: str, amount: int, limit: int) -> str:
    """Say by how much a limit is passed."""
    return f"That is {amount:,} {what}, and the limit is {limit:,}."


def check_limit(what: str, amount: int, limit: int, remedy: str) -> None:
    """Refuse an amount that is over its limit."""
    if amount > limit:
        raise SenseAtlasError(f"{too_many(what, amount, limit)} {remedy}")
