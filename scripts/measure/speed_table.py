"""From the benchmark drivers' figures to the table that scripts/compare prints."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import hypot, sqrt
from statistics import mean, median, stdev

# "operation/bits/contender" -> for one operation, nanoseconds in each round, or instructions and each model's cycles.
Figures = dict[str, list[float]]


@dataclass(frozen=True)
class Row:
    operation: str
    bits: int
    subject: str
    peer: str
    ours: list[float]
    theirs: list[float]


# Our cost, the peer's cost and the ratio, in each unit.
Summary = list[tuple[float, float, float]]


def parse(lines: list[str]) -> Figures:
    fields = (line.split("\t") for line in lines)
    return {name: [float(value) / int(count) for value in values] for name, count, *values in fields}


def rows_of(figures: Figures) -> Iterator[Row]:
    """Set each tuning against each peer in its contest, and any contender against its own yardstick."""
    for name, ours in figures.items():
        operation, bits, contender = name.split("/")
        library, variant, *remark = contender.split(":")
        if remark:
            continue
        subject = variant if library == "mpkara" else f"({library})"
        for other, theirs in figures.items():
            contest, _, peer = other.rpartition("/")
            if other.startswith(f"{name}:"):
                yield Row(operation, int(bits), subject, f"itself, {peer.rpartition(':')[2]}", ours, theirs)
            is_peer = peer.count(":") == 1 and not peer.startswith("mpkara:")
            if library == "mpkara" and is_peer and contest == f"{operation}/{bits}":
                yield Row(operation, int(bits), subject, peer.replace(":", " "), ours, theirs)


def timed(row: Row) -> Summary:
    # A key's time is a matter of luck, with a long tail that users pay for too.
    if row.operation == "generate":
        return [(mean(row.ours), mean(row.theirs), mean(row.theirs) / mean(row.ours))]
    ratio = median(their / our for our, their in zip(row.ours, row.theirs, strict=True))
    return [(median(row.ours), median(row.theirs), ratio)]


def modelled(row: Row) -> Summary:
    return [(our, their, their / our) for our, their in zip(row.ours, row.theirs, strict=True)]


def relative_error(row: Row) -> float:
    """The standard error of the ratio of two means, as a share of that ratio."""
    return hypot(*(stdev(times) / mean(times) / sqrt(len(times)) for times in (row.ours, row.theirs)))


def notes_on(rows: list[Row]) -> Iterator[str]:
    operations = {row.operation for row in rows}
    if operations & {"sign_batch", "verify_batch", "sign_batch_base_blinded"}:
        yield "A batch is 16 a call, and the peers take them one by one. Costs are for one signature."
    if "sign_threads" in operations:
        yield "sign_threads is the elapsed time for each signature, with two threads that share a key."
    if "sha256" in operations:
        yield "sha256 hashes 1 MiB."
    if keys := [row for row in rows if row.operation == "generate"]:
        error = max(map(relative_error, keys))
        yield f"generate is the mean of {len(keys[0].ours)} keys. Its ratio has a standard error of {error:.0%}."


def print_table(rows: list[Row], units: list[str], summarise: Callable[[Row], Summary]) -> None:
    """Print Markdown that is also aligned as plain text. The widths of one comparison stand together."""
    series: dict[tuple[str, str, str], list[Row]] = {}
    for row in rows:
        series.setdefault((row.operation, row.subject, row.peer), []).append(row)
    grows = any(len(widths) > 1 for widths in series.values())

    labels = ["Operation", "Bits", "Tuning", "Peer"]
    head = labels + [title for unit in units for title in (f"Ours, {unit}", "Peer's", "Ratio")] + ["Growth"] * grows
    body = []
    for widths in series.values():
        narrowest = summarise(min(widths, key=lambda row: row.bits))[0][0]
        for row in widths:
            summary = summarise(row)
            cells = [cell for our, their, ratio in summary for cell in (f"{our:,.0f}", f"{their:,.0f}", f"{ratio:.2f}")]
            growth = f"{summary[0][0] / narrowest:.1f}" if len(widths) > 1 else ""
            body.append([row.operation, str(row.bits), row.subject, row.peer, *cells, *[growth] * grows])

    sizes = [max(len(line[column]) for line in [head, *body]) for column in range(len(head))]
    rule = ["-" * size if i < len(labels) else "-" * (size - 1) + ":" for i, size in enumerate(sizes)]
    for line in [head, rule, *body]:
        cells = [cell.ljust(sizes[i]) if i < len(labels) else cell.rjust(sizes[i]) for i, cell in enumerate(line)]
        print(f"| {' | '.join(cells)} |")
    notes = [f"Growth is our cost in {units[0]} over that at the narrowest width."] * grows + [*notes_on(rows)]
    if notes:
        print("", *notes, sep="\n")
