"""Takes stripes out of a stack of pictures on a Dask cluster of two processes."""

import dask.array as da
import numpy as np
from distributed import Client

import bandwright


def main() -> None:
    # Each plane has a level of its own, under stripes with a period of 2 pixels.
    levels = 100 + da.arange(64, chunks=8, dtype=np.uint16)[:, None, None]
    stack = levels + np.tile(np.array([0, 40], np.uint16), (256, 128))

    smooth = bandwright.filter_image(stack, lowpass="16px", edge="wrap")
    error = abs(smooth.astype(int) - (levels + 20)).max()
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None):  # type: ignore[no-untyped-call]
        worst = error.compute()

    print(f"{len(smooth)} planes in {smooth.npartitions} chunks; the stripes that remain are {worst} high")
    if worst != 0:
        raise SystemExit("there should be none")


# The workers import this file too.
if __name__ == "__main__":
    main()
