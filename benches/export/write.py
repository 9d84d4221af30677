"""Exports the experiments that check.py runs. Needs no GPU and no PyTorch.

python benches/export/write.py DIR [OPTION OF EXPORT ...]

CASEBOOK names the program, by default `casebook`.
"""

import os
import subprocess
import sys
from pathlib import Path

from cases import EXPERIMENTS, package_of


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    folder, options = Path(sys.argv[1]), sys.argv[2:]
    program = os.environ.get("CASEBOOK", "casebook")
    for experiment in EXPERIMENTS:
        out = folder / package_of(experiment)
        subprocess.run([program, "export", experiment, "--out", out, *options], check=True)


if __name__ == "__main__":
    main()
