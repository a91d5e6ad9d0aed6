"""ImageJ hyperstacks, written and read by tifffile."""

from typing import Any

import tifffile
from arrays import Array


def write_stack(
    path: str,
    stack: Array,
    axes: str,
    width: float = 0.1,
    height: float | None = None,
    **metadata: Any,
) -> None:
    """A pixel's width and height, and the keyword `spacing`, are in micrometres."""
    resolution = (1 / width, 1 / (height or width))
    metadata = {"axes": axes, "unit": "um"} | metadata
    tifffile.imwrite(path, stack, imagej=True, resolution=resolution, metadata=metadata)


def layout_of(path: str) -> tuple[Any, ...]:
    """The axes, the calibration and all else that ImageJ's description says."""
    with tifffile.TiffFile(path) as tiff:
        (series,) = tiff.series
        resolution = [tiff.pages[0].tags[f"{axis}Resolution"].value for axis in "XY"]
        return series.axes, series.shape, series.dtype, resolution, dict(tiff.imagej_metadata)
