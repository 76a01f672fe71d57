from statistics import median
from time import perf_counter


def medians(*jobs, rounds=30):
    """Milliseconds for each job. They take turns, so that drift hits all of them alike."""
    times = [[] for _ in jobs]
    for turn in range(rounds + 2):
        for job, taken in zip(jobs, times, strict=True):
            start = perf_counter()
            job(turn)
            taken.append((perf_counter() - start) * 1000)
    return [median(taken[2:]) for taken in times]


def at_most(name, time, base, limit):
    ratio = time / base
    return name, f"{ratio:.2f}× ({time:.1f} ms against {base:.1f})", f"≤ {limit}×", ratio <= limit
