"""Every speed benchmark, one after another: `python -m tests.benchmarks [NAME...]`."""

import subprocess
import sys

SPEED = ("startup", "cursor", "repaints", "engine_speed", "saving", "serving")

failed = False
for name in sys.argv[1:] or SPEED:
    print(f"== {name}", flush=True)
    failed |= subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"]).returncode != 0
sys.exit(failed)
