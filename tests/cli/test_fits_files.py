"""FITS files, written and read back by astropy. With no option, `filter` copies."""

import gzip
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import tifffile
from arrays import Array
from astropy.io import fits
from command import refuse, run
from pictures import random_picture, write_picture

CUBE = random_picture((5, 15, 17), "i2", 30000)

# astropy only warns of a wrong checksum or a malformed card.
pytestmark = pytest.mark.filterwarnings("error::astropy.utils.exceptions.AstropyWarning")


def copy(arguments: str) -> str:
    """Returns the warnings."""
    return run(f"filter {arguments} --quiet").stderr


def expect_data(path: str, array: Array, unit: int = 0) -> Any:
    """Returns the header."""
    with fits.open(path, checksum=True, memmap=False) as units:
        units.verify("exception")
        assert len(units) == unit + 1
        header, data = units[unit].header.copy(), units[unit].data
        np.testing.assert_array_equal(data.astype(data.dtype.newbyteorder("=")), array, strict=True)
        return header


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f4", "f8"])
def test_every_type_is_copied_with_its_rows_in_order(dtype: str) -> None:
    cube = (random_picture((2, 1, 3, 5, 7), "i2", 200) - (0 if "u" in dtype else 100)).astype(dtype)
    fits.writeto("in.fits", cube)
    assert copy("in.fits out.fits") == ""
    expect_data("out.fits", cube)
    assert copy("in.fits out.npy") == ""
    np.testing.assert_array_equal(np.load("out.npy"), cube, strict=True)


def test_the_header_is_kept_and_its_checksums_are_renewed() -> None:
    unit = fits.PrimaryHDU(CUBE[0].astype("u1"))
    cards = {
        "OBJECT": "Barnard's star",
        "NOTE": "long " * 30 + "text",
        "HIERARCH ESO DET GAIN": 1.5,
        "BUNIT": "adu",
    }
    unit.header.update(cards | {"DATAMAX": 255, "HISTORY": "flat-fielded"})
    unit.writeto("in.fits", checksum=True)
    for name, dtype in [("u8", "u1"), ("u16", "u2"), ("f32", "f4")]:
        copy(f"in.fits out.FIT --format {name}")
        header = expect_data("out.FIT", unit.data.astype(dtype))
        assert {key: header[key] for key in cards} == cards
        assert list(header["HISTORY"]) == ["flat-fielded"]
        assert "DATAMAX" not in header
        assert {"CHECKSUM", "DATASUM"} <= set(fits.getheader("out.FIT"))
    copy("in.fits out.fits --normalize")
    assert "BUNIT" not in fits.getheader("out.fits")
    assert "FITS header" in copy("in.fits out.tif")


@pytest.mark.parametrize(("stored", "physical"), [("i2", "f4"), ("i4", "f8")])
def test_scaled_samples_become_physical_values_and_blanks_nan(stored: str, physical: str) -> None:
    unit = fits.PrimaryHDU(CUBE.astype(stored))
    unit.header.update(BSCALE=0.25, BZERO=-7.5, BLANK=int(CUBE[1, 2, 3]))
    unit.writeto("in.fits")
    copy("in.fits out.fits")
    expected = np.where(CUBE[1, 2, 3] == CUBE, np.nan, CUBE * 0.25 - 7.5).astype(physical)
    assert not {"BSCALE", "BZERO", "BLANK"} & set(expect_data("out.fits", expected))


def test_an_image_in_an_extension_stays_there_and_other_units_are_named() -> None:
    primary = fits.PrimaryHDU(header=fits.Header({"TELESCOP": "small"}))
    table = fits.BinTableHDU.from_columns([fits.Column("flux", "E", array=[1.0])])
    fits.HDUList([primary, table, fits.ImageHDU(CUBE, name="SCI")]).writeto("in.fits", checksum=True)
    assert "3 HDUs" in copy("in.fits out.fits")
    assert expect_data("out.fits", CUBE, 1)["EXTNAME"] == "SCI"
    assert fits.getval("out.fits", "TELESCOP") == "small"
    table.writeto("table.fits")
    refuse("filter table.fits out.fits", "table.fits", "no image")


@pytest.mark.parametrize(("method", "dtype"), [("RICE_1", "u2"), ("GZIP_2", "i4"), ("RICE_1", "f4")])
def test_compressed_tiles_are_read(method: str, dtype: str) -> None:
    cube = CUBE.astype(dtype)
    if dtype == "f4":
        cube[1, 2, 3] = np.nan
    unit = fits.CompImageHDU(cube, compression_type=method)
    unit.header["OBJECT"] = "M31"
    unit.writeto("in.fits.fz")
    assert copy("in.fits.fz out.fits") == ""
    header = expect_data("out.fits", fits.getdata("in.fits.fz").astype(dtype), 1)
    assert header["OBJECT"] == "M31"
    assert not [key for key in header if key.startswith(("Z", "T"))]


def write_tiles(path: str, array: Array, tile_axes: int) -> None:
    """By hand, since astropy before 5.3 has the limits of CFITSIO."""
    tile = array.shape[-tile_axes:]
    stored = array.astype(array.dtype.newbyteorder(">")).reshape(-1, *tile)
    tiles = [np.frombuffer(gzip.compress(part.tobytes()), "u1") for part in stored]
    table = fits.BinTableHDU.from_columns([fits.Column("COMPRESSED_DATA", "1PB", array=tiles)])
    table.header.update(ZIMAGE=True, ZCMPTYPE="GZIP_1", ZBITPIX=8 * array.itemsize, ZNAXIS=array.ndim)
    for axis, length in enumerate(array.shape[::-1], 1):
        table.header.update({f"ZNAXIS{axis}": length, f"ZTILE{axis}": length if axis <= tile_axes else 1})
    table.writeto(path)


@pytest.mark.parametrize("stack", [(1, 1), (2, 3), (2, 2, 3, 2)])
@pytest.mark.parametrize("tile_axes", [1, 3])
def test_compressed_tiles_are_read_from_many_axes(stack: tuple[int, ...], tile_axes: int) -> None:
    cube = random_picture((*stack, 5, 7), "i2", 30000)
    write_tiles("in.fits.fz", cube, tile_axes)
    copy("in.fits.fz out.fits")
    expect_data("out.fits", cube, 1)


def test_tiles_that_cfitsio_would_misread_are_refused() -> None:
    write_tiles("wide.fz", CUBE.astype("i8"), 1)
    refuse("filter wide.fz out.fits", "wide.fz", "64-bit integers")
    write_tiles("deep.fz", random_picture((2,) * 6, "i2", 100), 6)
    refuse("filter deep.fz out.fits", "deep.fz", "6 axes")


@pytest.mark.parametrize("name", ["in.fits[1]", "!in.fits", "in(a).fits+1", "mem:in.fits"])
def test_a_name_is_only_a_name(name: str) -> None:
    fits.writeto("plain.fits", CUBE)
    Path("plain.fits").rename(name)
    copy(f"'{name}' '!out[2].fits'")
    Path("!out[2].fits").rename("out.fits")
    expect_data("out.fits", CUBE)


def test_a_pipe_and_a_file_without_padding_are_read_but_a_cut_one_is_not() -> None:
    fits.writeto("in.fits", CUBE)
    unpadded = Path("in.fits").read_bytes()[: 2880 + CUBE.nbytes]
    run("filter - out.fits", input=unpadded)
    expect_data("out.fits", CUBE)
    for size in (100, len(unpadded) - 1):
        Path("cut.fits").write_bytes(unpadded[:size])
        refuse("filter cut.fits out.fits", "cut.fits", "truncated")


def test_lengths_become_imagejs_calibration() -> None:
    steps = {"CDELT1": 250.0, "CUNIT1": "nm", "CDELT2": -0.5, "CUNIT2": "um", "CDELT3": 2e-3, "CUNIT3": "mm"}
    fits.writeto("in.fits", CUBE, fits.Header(steps))
    copy("in.fits out.tif")
    with tifffile.TiffFile("out.tif") as tiff:
        assert tiff.series[0].axes == "ZYX"
        assert (tiff.imagej_metadata["unit"], tiff.imagej_metadata["spacing"]) == ("micron", 2)
        assert [tiff.pages[0].tags[f"{axis}Resolution"].value for axis in "XY"] == [(4, 1), (2, 1)]
    assert copy("out.tif out.fits") == ""
    header = expect_data("out.fits", CUBE)
    assert [header[f"CDELT{axis}"] for axis in "123"] == [0.25, 0.5, 2]


def test_colours_become_a_third_axis() -> None:
    picture = random_picture((6, 7, 3))
    write_picture("in.png", picture)
    copy("in.png out.fts")
    expect_data("out.fts", np.moveaxis(picture, -1, 0))


@pytest.mark.parametrize(
    ("name", "option", "output"),
    [("u.fits.fz", "", "u.fits"), ("u.fz", "", "u.fits"), ("u.fits.fz", "--ext fit", "u.fit")],
)
def test_a_batch_unpacks_a_compressed_file_to_fits(name: str, option: str, output: str) -> None:
    fits.CompImageHDU(CUBE, fits.Header({"OBJECT": "M31"})).writeto(name)
    copy(f"{name} --out-dir out {option}")
    assert fits.getval(f"out/{output}", "OBJECT", ext=-1) == "M31"


def test_a_batch_says_to_unpack_gzip() -> None:
    Path("in").mkdir()
    fits.writeto("in/a.fits.gz", CUBE)
    refuse("filter in --out-dir out", "holds no pictures", "gunzip")
    fits.writeto("in/b.fits", CUBE)
    summary = run("filter in --out-dir out").stderr
    assert "a.fits.gz: skipped, since it is compressed; unpack it with gunzip" in summary
