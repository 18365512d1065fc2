"""What each file of `tests/vectors/` is made by."""

from pathlib import Path

from tools.make_vectors import primitives, records

FOLDER = Path(__file__).parents[2] / "tests" / "vectors"
VECTORS = {
    "hashing": primitives.hashing,
    "proofs": primitives.proofs,
    "entry": records.entry,
    "match": records.match,
    "signatures": primitives.signatures,
    "version-2": records.version_2,
    "vouchers": records.voucher_signatures,
    "table-options": records.table_options,
    "early-ends": records.early_ends,
}
