"""Parquet tables."""

from collections.abc import Iterator

import pyarrow
from pyarrow import parquet

from interp_core.corpora.readers.archives import Member
from interp_core.corpora.readers.tables import Row
from interp_core.foundations.errors import SenseAtlasError


def read(member: Member) -> Iterator[Row]:
    """Give the table's rows."""
    try:
        source = member.whole()
        facts = parquet.read_metadata(source)
        groups = map(facts.row_group, range(facts.num_row_groups))
        member.budget.check(sum(group.total_byte_size for group in groups))
        # A repeated value stays one copy until its row is asked for, and so can be counted.
        repeated = [facts.schema.column(n).path for n in range(facts.num_columns)]
        file = parquet.ParquetFile(
            source, read_dictionary=repeated, buffer_size=1 << 20, pre_buffer=False
        )
        for batch in file.iter_batches(batch_size=256):
            columns = dict(zip(batch.column_names, batch.columns, strict=True))
            for row in range(len(batch)):
                yield {name: column[row].as_py() for name, column in columns.items()}
    except (pyarrow.ArrowException, ValueError, KeyError, OverflowError) as error:
        raise SenseAtlasError(
            f"{member.name} is not a whole Parquet file. Download or save it again."
        ) from error
