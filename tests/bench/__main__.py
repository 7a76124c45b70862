"""Every benchmark, or those named: `python -m tests.bench [app] [map] ...`"""

import sys
from importlib import import_module
from pathlib import Path

everything = [path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")]
names, sys.argv[1:] = sys.argv[1:] or sorted(everything), []
for name in names:
    print(f"\n== {name}", flush=True)
    import_module(f"tests.bench.bench_{name}").main()
