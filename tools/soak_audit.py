"""Audits N random alterations of each kind, under a fresh seed: `python -m tools.soak_audit N`."""

import random
import sys

from protocol import ED25519
from tests.protocol.test_audit_damage import ALTERATIONS, check_alterations, sound_files
from tests.support import transcripts

if __name__ == "__main__":
    count, seed = int(sys.argv[1]), random.randrange(10**9)
    for alter in ALTERATIONS:
        for data in sound_files().values():
            check_alterations(alter, data, count, seed)
        check_alterations(alter, transcripts.real(), count // 20, seed, ED25519)
        print(f"{alter.__name__}: {3 * count + count // 20} held")
