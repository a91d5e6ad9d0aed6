"""ImageJ, OME and other TIFF stacks, written and read back by tifffile. With no option, `filter` copies."""

from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pytest
import tifffile
from arrays import Array
from command import refuse, run
from pictures import random_picture

HYPERSTACK = random_picture((2, 3, 2, 15, 17), "u2", 60000)
RAMP = np.arange(256, dtype="u2") * 257
GREEN = np.stack([0 * RAMP, RAMP, 0 * RAMP])


def copy(arguments: str) -> str:
    """Returns the warnings."""
    return run(f"filter {arguments} --quiet").stderr


def write_hyperstack(path: str, byteorder: str = "<", truncate: bool = False, **metadata: Any) -> None:
    metadata = {"axes": "TZCYX", "unit": "um", "spacing": 0.5} | metadata
    options = {"byteorder": byteorder, "truncate": truncate, "resolution": (1 / 0.107, 1 / 0.214)}
    tifffile.imwrite(path, HYPERSTACK, imagej=True, metadata=metadata, **options)


def expect_series(path: str, axes: str, array: Array) -> None:
    with tifffile.TiffFile(path) as tiff:
        (series,) = tiff.series
        assert series.axes == axes
        np.testing.assert_array_equal(series.asarray(), array, strict=True)


def imagej_metadata(path: str) -> dict[str, Any]:
    with tifffile.TiffFile(path) as tiff:
        return dict(tiff.imagej_metadata)


def tag(path: str, name: str) -> Any:
    with tifffile.TiffFile(path) as tiff:
        return tiff.pages[0].tags[name].value


def ome_pixels(path: str) -> ElementTree.Element:
    (pixels,) = ElementTree.fromstring(tag(path, "ImageDescription")).iterfind("{*}Image/{*}Pixels")
    return pixels


@pytest.mark.parametrize("byteorder", "<>")
@pytest.mark.parametrize("one_directory", [False, True])
def test_a_hyperstack_keeps_all_that_imagej_knows_of_it(byteorder: str, one_directory: bool) -> None:
    write_hyperstack(
        "in.tif",
        byteorder,
        one_directory,
        mode="composite",
        finterval=2.5,
        xorigin=3.0,
        min=10.0,
        max=900.0,
        Info="Objective = 63\u00d7",
        Labels=[f"plane \u03b1{plane}" for plane in range(12)],
        Ranges=(1.0, 500.0, 2.0, 600.0),
        LUTs=[(GREEN >> 8).astype("u1"), (GREEN[[1, 0, 2]] >> 8).astype("u1")],
    )
    assert copy("in.tif out.tif") == ""
    expect_series("out.tif", "TZCYX", HYPERSTACK)
    np.testing.assert_equal(imagej_metadata("out.tif"), imagej_metadata("in.tif"))
    assert tag("out.tif", "ResolutionUnit") == tag("in.tif", "ResolutionUnit")
    for name in ("XResolution", "YResolution"):
        assert np.divide(*tag("out.tif", name)) == pytest.approx(np.divide(*tag("in.tif", name)), rel=1e-14)


@pytest.mark.parametrize("option", ["--format f32", "--normalize"])
def test_display_ranges_go_when_the_levels_change(option: str) -> None:
    write_hyperstack("in.tif", min=10.0, max=900.0, Ranges=(1.0, 5.0, 2.0, 6.0), Info="kept")
    copy(f"in.tif out.tif {option}")
    assert set(imagej_metadata("in.tif")) - set(imagej_metadata("out.tif")) == {"min", "max", "Ranges"}


def test_imagej_gets_one_strip_a_plane() -> None:
    tifffile.imwrite("in.tif", random_picture((2, 600, 600)), imagej=True, rowsperstrip=50)
    copy("in.tif out.tif")
    assert len(tag("out.tif", "StripOffsets")) == 1


def test_signed_samples_in_imagejs_convention() -> None:
    write_hyperstack("in.tif", cf=0, c0=-32768.0, c1=1.0, vunit="Gray Value")
    signed = (HYPERSTACK.astype("i4") - 32768).astype("i2")
    copy("in.tif out.npy")
    np.testing.assert_array_equal(np.load("out.npy"), signed, strict=True)
    copy("in.tif out.tif")
    expect_series("out.tif", "TZCYX", HYPERSTACK)
    assert imagej_metadata("out.tif") == imagej_metadata("in.tif")
    assert copy("in.tif float.tif --format f32") == ""
    expect_series("float.tif", "TZCYX", signed.astype("f4"))
    assert "cf" not in imagej_metadata("float.tif")


def test_a_calibration_function_is_kept_where_imagej_applies_it() -> None:
    write_hyperstack("in.tif", cf=0, c0=5.0, c1=0.25, vunit="photons")
    copy("in.tif out.tif")
    assert imagej_metadata("out.tif")["c1"] == 0.25
    assert "calibration function" in copy("in.tif out.tif --format f32")
    assert "vunit" not in imagej_metadata("out.tif")


def test_a_colour_table_tints_measurements_but_a_palette_becomes_rgb() -> None:
    stack = random_picture((5, 6, 7))
    tifffile.imwrite("in.tif", stack, imagej=True, colormap=GREEN, metadata={"axes": "ZYX"}, byteorder=">")
    copy("in.tif out.tif")
    expect_series("out.tif", "ZYX", stack)
    np.testing.assert_array_equal(tag("out.tif", "ColorMap"), GREEN)
    palette = random_picture((3, 256))
    tifffile.imwrite("in.tif", stack[0], imagej=True, colormap=palette.astype("u2") * 257)
    copy("in.tif out.tif")
    expect_series("out.tif", "YXS", palette.T[stack[0]])


def test_counts_that_do_not_fit_the_pages_give_a_plain_stack_and_a_warning() -> None:
    stack = random_picture((5, 6, 7))
    tifffile.imwrite("in.tif", stack, description="ImageJ=1.54\nslices=2\nchannels=2\n", metadata=None)
    assert "plain stack" in copy("in.tif out.tif")
    expect_series("out.tif", "IYX", stack)


@pytest.mark.parametrize("axes", ["TZCYX", "CTZYX", "ZCTYX"])
@pytest.mark.parametrize("name", ["out.ome.tif", "out.tif"])
def test_ome_keeps_its_xml(axes: str, name: str) -> None:
    names = ["DAPI", "GFP", "mCherry"][: HYPERSTACK.shape[axes.index("C")]]
    metadata = {
        "axes": axes,
        "PhysicalSizeX": 107.0,
        "PhysicalSizeXUnit": "nm",
        "SignificantBits": 16,
        "Channel": {"Name": names},
    }
    tifffile.imwrite("in.ome.tif", HYPERSTACK, byteorder=">", compression="zlib", metadata=metadata)
    assert copy(f"in.ome.tif {name} --format f32") == ""
    expect_series(name, axes, HYPERSTACK.astype("f4"))
    before, after = ome_pixels("in.ome.tif"), ome_pixels(name)
    assert after.attrib == before.attrib | {"Type": "float", "SignificantBits": "32"}
    assert [child.attrib for child in after] == [child.attrib for child in before]


@pytest.mark.parametrize(("axes", "shape"), [("ZYXS", (2, 6, 7, 3)), ("ZSYX", (2, 3, 6, 7))])
@pytest.mark.parametrize("name", ["in.ome.tif", "in.tif"])
def test_colour_stacks_keep_their_layout(axes: str, shape: tuple[int, ...], name: str) -> None:
    stack = random_picture(shape)
    planar = "contig" if axes.endswith("S") else "separate"
    tifffile.imwrite(name, stack, photometric="rgb", planarconfig=planar, metadata={"axes": axes})
    copy(f"{name} out.tif")
    expect_series("out.tif", axes, stack)


def test_ome_planes_are_taken_from_the_pages_that_the_xml_names() -> None:
    stack = random_picture((5, 6, 7))
    planes = "".join(f'<TiffData FirstZ="{z}" IFD="{4 - z}"/>' for z in range(5))
    sizes = 'SizeX="7" SizeY="6" SizeZ="5" SizeC="1" SizeT="1"'
    xml = f'<OME><Image><Pixels DimensionOrder="XYZCT" Type="uint8" {sizes}>{planes}</Pixels></Image></OME>'
    tifffile.imwrite("in.tif", stack[::-1], description=xml, metadata=None)
    copy("in.tif out.tif")
    expect_series("out.tif", "ZYX", stack)


def test_several_ome_images_are_refused() -> None:
    with tifffile.TiffWriter("in.ome.tif") as tiff:
        tiff.write(random_picture((6, 7)))
        tiff.write(random_picture((6, 7)))
    refuse("filter in.ome.tif out.tif", "in.ome.tif", "2 images")


def test_a_hyperstack_becomes_ome_by_its_name() -> None:
    write_hyperstack("in.tif", finterval=250, tunit="ms")
    assert copy("in.tif out.OME.tiff") == ""
    expect_series("out.OME.tiff", "TZCYX", HYPERSTACK)
    pixels = ome_pixels("out.OME.tiff").attrib
    # The input's resolutions are fractions, which tifffile rounds.
    sizes = [float(pixels[f"PhysicalSize{axis}"]) for axis in "XYZ"]
    assert sizes == pytest.approx([0.107, 0.214, 0.5], rel=1e-8)
    assert pixels["TimeIncrement"] == "0.25"


@pytest.mark.parametrize("setting", [{"xorigin": 3}, {"finterval": 2, "tunit": "moon"}])
def test_imagejs_settings_that_ome_loses_give_a_warning(setting: dict[str, Any]) -> None:
    write_hyperstack("in.tif", **setting)
    assert "ImageJ" in copy("in.tif out.ome.tif")


def write_series(path: str, arrays: Any, **metadata: str) -> None:
    with tifffile.TiffWriter(path) as tiff:
        for array in arrays:
            tiff.write(array, photometric="minisblack", metadata=metadata)


@pytest.mark.parametrize(("metadata", "axes"), [({"axes": "ZYX"}, "QZYX"), ({}, "QQYX")])
def test_series_of_one_shape_are_a_leading_axis(metadata: dict[str, str], axes: str) -> None:
    volumes = np.stack([np.full((5, 6, 7), level, "u1") for level in (10, 200)])
    write_series("in.tif", volumes, **metadata)
    assert copy("in.tif out.tif --3d --blur 2 --z-spacing 1") == ""
    expect_series("out.tif", axes, volumes)


@pytest.mark.parametrize("first_depth", [5, 1])
def test_series_of_several_shapes_give_a_plain_stack_and_a_warning(first_depth: int) -> None:
    stack = random_picture((7, 6, 8))
    write_series("in.tif", np.split(stack, [first_depth]))
    assert "in.tif: its 2 series are not of one shape" in copy("in.tif out.tif")
    expect_series("out.tif", "IYX", stack)


def test_planes_written_one_by_one_are_a_plain_stack() -> None:
    stack = random_picture((5, 6, 7))
    write_series("in.tif", stack)
    assert copy("in.tif out.tif") == ""
    expect_series("out.tif", "IYX", stack)


def test_a_shape_that_does_not_fit_the_pages_gives_a_warning() -> None:
    tifffile.imwrite("in.tif", random_picture((5, 6, 7)), description='{"shape": [2, 6, 7]}', metadata=None)
    assert "does not fit its pages" in copy("in.tif out.tif")


@pytest.mark.parametrize(("metadata", "warns"), [({}, True), ({"axes": "SYX"}, False)])
def test_four_planes_that_tifffile_stored_as_rgba(metadata: dict[str, str], warns: bool) -> None:
    planes = random_picture((4, 6, 7))
    tifffile.imwrite("in.tif", planes, photometric="rgb", planarconfig="separate", metadata=metadata)
    assert ("the last is not filtered" in copy("in.tif out.tif --blur 1")) == warns


def test_an_array_keeps_its_shape_in_a_tiff() -> None:
    np.save("in.npy", HYPERSTACK)
    assert copy("in.npy out.tif") == ""
    expect_series("out.tif", "QQQYX", HYPERSTACK)
    assert copy("out.tif out.npy") == ""
    np.testing.assert_array_equal(np.load("out.npy"), HYPERSTACK, strict=True)
    assert "TCZYX" in copy("in.npy out.ome.tif")
    expect_series("out.ome.tif", "TCZYX", HYPERSTACK)


@pytest.mark.parametrize("name", ["out.npy", "out.pgm"])
def test_what_another_type_loses_is_named(name: str) -> None:
    write_hyperstack("in.tif", Info="notes")
    warnings = copy(f"in.tif {name}")
    for loss in ("axes", "resolution", "spacing of the planes", "ImageJ"):
        assert loss in warnings


def test_pages_of_differing_sizes_are_refused() -> None:
    for height in (6, 6, 5):
        tifffile.imwrite("in.tif", random_picture((height, 7)), append=True)
    refuse("filter in.tif out.tif", "in.tif", "page 3 is 7x5")


def test_a_cut_stack_of_one_directory_is_refused() -> None:
    write_hyperstack("in.tif", truncate=True)
    Path("in.tif").write_bytes(Path("in.tif").read_bytes()[:-600])
    refuse("filter in.tif out.tif", "in.tif", "10 of the 12 planes")
