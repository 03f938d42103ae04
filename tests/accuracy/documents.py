"""The public documents that accuracy is measured on, taken from clones of their repositories."""

import csv
import subprocess
from collections import namedtuple
from pathlib import Path

Address = namedtuple("Address", "id repository commit path")


def table(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def addresses(path):
    return [Address(*map(row.get, Address._fields)) for row in table(path)]


def fetched(address, clones, folder):
    """The document as a file in `folder`. A repository that `clones` lacks is cloned there as OWNER+NAME/repo."""
    clone = clones / "+".join(address.repository.split("/")[-2:]) / "repo"
    if not clone.exists():
        subprocess.run(
            ["git", "clone", "--quiet", "--bare", "--filter=blob:none", address.repository, clone], check=True
        )
    target = folder / (address.id + Path(address.path).suffix)
    target.write_bytes(subprocess.check_output(["git", "-C", clone, "show", f"{address.commit}:{address.path}"]))
    return target
