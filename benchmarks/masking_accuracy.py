"""What masking misses, and what it hides wrongly: python benchmarks/masking_accuracy.py [CLONES]

CLONES is a folder with a Git clone, at OWNER/NAME, of each repository in masking_labels.yaml.
"""

import subprocess
import sys
from collections import Counter
from hashlib import sha256
from pathlib import Path

from ruamel.yaml import YAML

from consensus.masking.mask import mask

PASSWORDS = ["heron7Slate2Anvil", "Tr0ub4dor-9x", "Winter2031!", "hunter22"]
QUOTAS = {"Markdown": 650, "SQL": 150, "YAML": 550, "source": 650}
KINDS = {".md": "Markdown", ".sql": "SQL", ".yml": "YAML", ".yaml": "YAML"}
KINDS |= dict.fromkeys((".py", ".go", ".sh", ".ts", ".js", ".rb", ".java"), "source")


def loaded(name):
    return YAML(typ="safe").load(Path(__file__).with_name(name))


def digest(text):
    return sha256(text.encode()).hexdigest()[:10]


def git(clone, *args):
    return subprocess.run(["git", "-C", clone, *args], capture_output=True, check=True).stdout


def missed_forms(forms):
    return [
        form
        for form in forms
        if any(list(mask(form.replace("§", each), "").originals.values()) != [each] for each in PASSWORDS)
    ]


def sample(clones, commits):
    """Files of each kind in the order of their names' hashes, so that nobody picks them."""
    files = [
        (repository, name)
        for repository, commit in commits.items()
        for name in git(clones / repository, "ls-tree", "-rz", "--name-only", commit).decode().split("\0")
        if Path(name).suffix in KINDS and "vendor/" not in name
    ]
    left = Counter(QUOTAS)
    for repository, name in sorted(files, key=lambda file: digest("/".join(file))):
        if left[kind := KINDS[Path(name).suffix]]:
            left[kind] -= 1
            data = git(clones / repository, "cat-file", "blob", f"{commits[repository]}:{name}")
            yield repository, name, data.decode(errors="replace")


def report_wrong_masks(clones):
    labels = loaded("masking_labels.yaml")
    right = set(labels["credentials"].split())
    counts = {group: Counter() for group in labels["repositories"]}
    groups = {repository: group for group, each in labels["repositories"].items() for repository in each}
    commits = {name: commit for each in labels["repositories"].values() for name, commit in each.items()}
    for repository, name, text in sample(clones, commits):
        values = [value for marker, value in mask(text, name).originals.items() if "[[SECRET" in marker]
        wrong = [value for value in values if digest(value) not in right]
        counts[groups[repository]].update(files=1, masked=bool(values), wrong=bool(wrong))
        for value in wrong:
            print(f"  {digest(value)} {repository}/{name}: {value[:40]!r}")
    for group, count in counts.items():
        print(f"{group}: {count['files']} files, {count['masked']} masked, {count['wrong']} wrongly")


if __name__ == "__main__":
    forms = loaded("password_forms.yaml")
    missed = missed_forms(forms)
    print(f"{len(forms) - len(missed)} of {len(forms)} password forms masked. Missed: {missed}")
    if sys.argv[1:]:
        report_wrong_masks(Path(sys.argv[1]))
