"""Calibrates `consensus roles check`: thresholds from one half of role_overlap.yaml, errors on the other."""

from collections import Counter
from itertools import combinations
from pathlib import Path

from ruamel.yaml import YAML

from consensus.config.roles import NAMES, load_role
from consensus.role_overlap import embedding, pairs
from consensus.role_overlap.distance import directions, distance

# Room for a shipped role to gain or lose a sentence.
MARGIN = 0.05
AUDITOR = ("auditor", "original")


def texts(half):
    """By remit and wording. Both halves have the shipped roles, which must pass together."""
    written = YAML(typ="safe").load(Path(__file__).with_suffix(".yaml"))[half]
    found = {(name, "original"): load_role(name).text for name in NAMES}
    return found | {(name, kind): text for name, kinds in written.items() for kind, text in kinds.items()}


def measure(half, embed):
    """Each rewording against its original, and every two texts of different remits."""
    named = texts(half)
    found = directions(named.values(), embed)
    measured = sorted((distance(found[named[a]], found[named[b]]), a, b) for a, b in combinations(named, 2))
    same = [(apart, a, b) for apart, a, b in measured if a[0] == b[0] and "original" in (a[1], b[1])]
    different = [(apart, a, b) for apart, a, b in measured if a[0] != b[0]]
    if half == "check":
        different = [row for row in different if not set(row[1:]) <= {(name, "original") for name in NAMES}]
    return same, different


def report(half, same, different):
    def close(apart, *keys):
        return apart < (pairs.AUDITOR_THRESHOLD if AUDITOR in keys else pairs.THRESHOLD)

    print(f"\n{half}, at {pairs.THRESHOLD} and {pairs.AUDITOR_THRESHOLD}")
    for kind, count in Counter(row[2][1] for row in same).items():
        missed = [(apart, a[0]) for apart, a, b in same if b[1] == kind and not close(apart, a, b)]
        print(f"  {kind} rewordings missed: {len(missed)} of {count}", *missed)
    failed = [row for row in different if close(*row)]
    print(f"  different remits failed: {len(failed)} of {len(different)}", *failed, sep="\n    ")


def main():
    embed = embedding.load(print)
    same, different = measure("tune", embed)
    for name, with_auditor in (("THRESHOLD", False), ("AUDITOR_THRESHOLD", True)):
        nearest = next(row for row in different if (AUDITOR in row) == with_auditor)
        print(f"{name} = {nearest[0] - MARGIN:.2f}, from {nearest}")
    report("tune", same, different)
    report("check", *measure("check", embed))


if __name__ == "__main__":
    main()
