#!/usr/bin/env python3
"""Times runexp against baseline.py on the paper's protocol, and prints the table in docs/performance.md.

Both rewire by `move` at the same levels, on the same cores, one straight after the other.
runexp is timed as a whole process with a cold cache; the baseline reports its own time, which
leaves out start-up and compilation. A ratio is the median over the paired runs.

Needs runexp on the PATH, and NumPy, SciPy and Numba.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse.csgraph import minimum_spanning_tree

PAPER = "euclidean,schieber,diffusion"
KERNELS = {"avx512": "", "avx2": "cpu.avx512f=off", "portable": "cpu.avx512f=off,cpu.avx2=off"}


@dataclass
class Case:
    name: str
    files: list[Path]
    metrics: str = PAPER
    stride: int = 1
    realizations: int = 1
    every_kernel: bool = False


def sparsest(weights: np.ndarray, degree: float) -> np.ndarray:
    """The maximum spanning tree, filled up with the strongest other links."""
    n = len(weights)
    tree = minimum_spanning_tree(np.triu(weights.max() + 1 - weights, 1)).toarray() > 0
    rank = np.triu(np.where(tree | tree.T, np.inf, weights), 1)
    kept = np.zeros(n * n, int)
    kept[np.argsort(-rank, axis=None, kind="stable")[: round(degree * n / 2)]] = 1
    return kept.reshape(n, n) + kept.reshape(n, n).T


def synthetic(nodes: int, seed: int) -> np.ndarray:
    """Noisy weights that fall with distance between random points on a sphere."""
    rng = np.random.default_rng([nodes, seed])
    points = rng.normal(size=(nodes, 3))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    noise = rng.normal(scale=0.2, size=(nodes, nodes))
    return np.exp(noise + noise.T - 2 * np.linalg.norm(points[:, None] - points, axis=2))


def save(folder: Path, matrices: list[np.ndarray], degree: float) -> list[Path]:
    folder.mkdir()
    files = [folder / f"{i:04}.txt" for i in range(len(matrices))]
    for file, weights in zip(files, matrices):
        np.savetxt(file, sparsest(weights, degree), fmt="%d")
    return files


def cases(args: argparse.Namespace, work: Path) -> list[Case]:
    def drawn(nodes: int, degree: int, count: int) -> list[Path]:
        return save(work / f"{nodes}-{degree}-{count}", [synthetic(nodes, seed) for seed in range(count)], degree)

    if args.quick:
        return [Case("148 nodes, 4 synthetic graphs", drawn(148, 3, 4), every_kernel=True)]
    if args.each_metric:
        each = []
        for nodes, count, levels in [(50, 16, 75), (148, 8, 74), (400, 4, 40), (1000, 2, 16)]:
            for degree in (3, 20):
                files, stride = drawn(nodes, degree, count), max(1, nodes * degree // 2 // levels)
                for metric, weight in [("euclidean", 12), ("schieber", 4), ("diffusion", 1)]:
                    # Enough pairs that the baseline takes seconds, as it would in a study.
                    realizations = weight * (8 if nodes == 50 else 3 if nodes == 148 else 1)
                    each.append(Case(f"{nodes} nodes, degree {degree}", files, metric, stride, realizations))
        return each
    chosen = [
        Case("148 nodes, 46 synthetic graphs", args.graphs or drawn(148, 3, 46), every_kernel=True),
        Case("400 nodes, 8 synthetic graphs", drawn(400, 3, 8), stride=5, every_kernel=True),
    ]
    if args.cohort:
        files = save(work / "cohort", [np.loadtxt(file, delimiter=",") for file in args.cohort], 3)
        chosen.append(Case(f"cohort of {len(files)}", files, every_kernel=True))
    return chosen


def time_baseline(case: Case, jobs: int) -> tuple[int, float]:
    options = {"metrics": case.metrics, "stride": case.stride, "realizations": case.realizations, "jobs": jobs}
    command = [sys.executable, Path(__file__).with_name("baseline.py"), *case.files]
    environment = {key: value for key, value in os.environ.items() if not key.startswith("OPENBLAS_")}
    flags = [f"--{key}={value}" for key, value in options.items()]
    result = json.loads(subprocess.check_output([*map(str, command), *flags], env=environment))
    return result["pairs"], result["seconds"]


def time_runexp(case: Case, jobs: int, kernel: str) -> float:
    links = int(np.loadtxt(case.files[0]).sum()) // 2
    steps = {"from": 1, "to": links, "step": case.stride}
    spec = {
        "datasets": {"graphs": {"files": [str(file.resolve()) for file in case.files]}},
        "rewiring": {"moves": {"method": "move", "steps": steps, "realizations": case.realizations}},
        "analyses": {"profiles": {"type": "profile", "metrics": case.metrics.split(",")}},
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "spec.yaml").write_text(json.dumps(spec))
        start = time.perf_counter()
        subprocess.run(
            ["runexp", "run", "spec.yaml", f"--jobs={jobs}"],
            cwd=folder,
            env=os.environ | {"GODEBUG": KERNELS[kernel], "GOMAXPROCS": str(jobs)},
            check=True,
            capture_output=True,
        )
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--quick", action="store_true", help="one small case, once")
    parser.add_argument("--each-metric", action="store_true", help="each metric alone, by size and degree")
    parser.add_argument("--graphs", nargs="+", type=Path, help="0/1 matrices in place of the 148-node graphs")
    parser.add_argument("--cohort", nargs="+", type=Path, help="weighted CSV matrices, cut to mean degree 3")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()

    version = subprocess.check_output(["runexp", "version"], text=True)
    available = list(KERNELS)[next(i for i, name in enumerate(KERNELS) if name in version) :]
    print("| Graphs | Metrics | Pairs | Kernels | Baseline (s) | runexp (s) | Ratio |\n|---|---|--:|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as work:
        for case in cases(args, Path(work)):
            kernels = available if case.every_kernel else available[:1]
            theirs, ours = [], []
            for _ in range(1 if args.quick else args.runs):
                pairs, seconds = time_baseline(case, args.jobs)
                theirs.append(seconds)
                ours.append({kernel: time_runexp(case, args.jobs, kernel) for kernel in kernels})
            for kernel in kernels:
                own = [run[kernel] for run in ours]
                ratio = statistics.median(a / b for a, b in zip(theirs, own))
                metrics = "all three" if case.metrics == PAPER else case.metrics
                times = f"{statistics.median(theirs):.2f} | {statistics.median(own):.2f}"
                print(f"| {case.name} | {metrics} | {pairs:,} | {kernel} | {times} | {ratio:.1f} |", flush=True)


if __name__ == "__main__":
    main()
