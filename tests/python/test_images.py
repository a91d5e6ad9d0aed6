import numpy as np
import pytest
from places import LAYOUTS, assert_close, noise
from scipy import ndimage

from bandwright import deconvolve, filter_image, sobel


def butterworth(image, cutoff):
    frequency = np.hypot(*np.meshgrid(*map(np.fft.fftfreq, image.shape[-2:]), indexing="ij"))
    return np.fft.ifft2(np.fft.fft2(image.astype(float)) / (1 + (frequency / cutoff) ** 4)).real


def blurred(image, sigma, **options):
    return ndimage.gaussian_filter(image.astype(np.result_type(image, float)), sigma, truncate=12, **options)


def striped():
    y, x = np.mgrid[:96, :128]
    return (100 + 5 * noise((96, 128)) + 30 * np.sin(2 * np.pi * (0.21 * x + 0.13 * y))).astype(np.float32)


def test_a_low_pass_of_a_stack(place):
    stack = noise((2, 3, 40, 48))
    assert_close(
        place.call(filter_image, stack, lowpass="8px", edge="wrap"), butterworth(stack, 0.125), np.float32
    )


@pytest.mark.parametrize("edge", [None, "mirror", "nearest", "wrap", "zero"])
def test_blurs_and_kernels_match_scipy(place, edge):
    image, kernel = noise((40, 48)), noise((5, 3), seed=1)
    mode = {None: "reflect", "zero": "constant"}.get(edge, edge)
    assert_close(
        place.call(filter_image, image, blur=1.5, edge=edge), blurred(image, 1.5, mode=mode), np.float32
    )
    result = place.call(filter_image, image, kernel=place.put(kernel), edge=edge)
    assert_close(result, ndimage.convolve(image.astype(float), kernel, mode=mode), np.float32)


def test_colours_and_volumes(place):
    image = noise((20, 40, 48, 3))
    result = place.call(filter_image, image, blur=2, volume=True, z_spacing=4, channel_axis=-1)
    assert_close(result, blurred(image, (0.5, 2, 2, 0)), np.float32)


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8"])
def test_integers_keep_their_type_and_are_rounded(place, dtype):
    image = noise((40, 48), dtype)
    result = place.call(filter_image, image, blur=1)
    assert result.dtype == dtype
    assert np.abs(result - blurred(image, 1)).max() < 0.501


@pytest.mark.parametrize("dtype", ["u1", "i2", "u8", "i8"])
def test_integers_saturate(dtype):
    limits = np.iinfo(dtype)
    result = filter_image(np.array([[-1e30, 1e30]]), format=np.dtype(dtype))
    assert result[0, 0] == limits.min
    assert result[0, 1] >= limits.max - limits.max // 2**52


def test_other_types(place):
    assert_close(place.call(filter_image, z := noise((40, 48), "c8"), blur=1), blurred(z, 1), np.complex64)
    assert_close(place.call(filter_image, b := noise((40, 48), "?"), blur=1), blurred(b, 1), np.float32)
    assert_close(
        place.call(filter_image, u := noise((40, 48), "u1"), blur=1, format="f32"), blurred(u, 1), np.float32
    )
    half = place.call(filter_image, h := noise((40, 48), "f2"), blur=1)
    assert half.dtype == np.float16
    assert np.abs(half - blurred(h, 1)).max() < 1e-3


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_any_layout_gives_the_same(layout, dtype):
    image = noise((2, 40, 48), dtype)
    assert_close(filter_image(LAYOUTS[layout](image), blur=1), blurred(image, (0, 1, 1)), dtype)


@pytest.mark.parametrize("shape", [(0, 8, 8), (0, 8), (8, 0)])
def test_empty_images(place, shape):
    assert place.call(filter_image, np.zeros(shape), lowpass=0.1, notch="auto").shape == shape


def test_missing_pixels_do_not_spread(place):
    image = np.full((40, 48), 100, np.float32)
    image[7, 9] = np.nan
    assert np.allclose(place.call(filter_image, image, blur=2, nan="keep"), image, equal_nan=True)
    assert np.allclose(place.call(filter_image, image, blur=2, nan="fill"), 100)
    assert np.allclose(filter_image(image, blur=2), image, equal_nan=True)
    assert (filter_image(image, blur=2, format="u8") == 100).all()


def test_a_mask_is_laid_out_as_by_fftshift(place):
    image = noise((40, 48))
    gains = np.fft.fftshift(np.fft.fft2(butterworth(np.eye(1, 40 * 48).reshape(40, 48), 0.2)).real)
    assert_close(place.call(filter_image, image, mask=gains), butterworth(image, 0.2), np.float32)
    assert_close(place.call(filter_image, image, mask=np.full((40, 48), 255, np.uint8)), image, np.float32)


@pytest.mark.parametrize("notch", ["auto", (0.21, 0.13), [(0.21, 0.13), (0.4, 0.4, 0.01)]])
def test_notches_remove_stripes(place, notch):
    assert place.call(filter_image, striped(), notch=notch).std() < striped().std() / 4


def test_sobel(place):
    image = noise((40, 48))
    gx, gy = (ndimage.sobel(image.astype(float), axis, mode="nearest") for axis in (0, 1))
    assert_close(place.call(sobel, image), np.abs(gx) + np.abs(gy), np.float32)
    assert_close(place.call(sobel, image, norm="l2", scale=0.5), np.hypot(gx, gy) / 2, np.float32)


@pytest.mark.parametrize("rank", [2, 3])
@pytest.mark.parametrize("options", [{"iterations": 50}, {"method": "wiener", "balance": 1e-6}])
def test_deconvolution_sharpens(place, rank, options):
    scene = np.pad(np.full((4,) * rank, 100, np.float32), 10, constant_values=10)
    psf = blurred(np.pad(np.ones((1,) * rank), 3), 0.8)
    image = ndimage.convolve(scene, psf)
    assert (place.call(deconvolve, image, psf, **options) - scene).std() < (image - scene).std() / 2


@pytest.mark.parametrize(
    ("function", "name", "options"),
    [
        (filter_image, "filter", {"highpass": "8px"}),
        (
            filter_image,
            "filter",
            {"bandpass": "40px,3px", "order": 4, "tone": "magnitude", "normalize": True},
        ),
        (filter_image, "filter", {"bandstop": "0.1,0.3", "shape": "gaussian", "edge": "mirror"}),
        (filter_image, "filter", {"notch": "auto"}),
        (filter_image, "filter", {"notch": "0.21,0.13", "format": "u16"}),
        (sobel, "sobel", {"scale": 0.25}),
        (deconvolve, "deconvolve", {}),
        (deconvolve, "deconvolve", {"method": "wiener"}),
    ],
)
def test_the_result_is_the_commands(command, tmp_path, function, name, options):
    arrays = [striped().astype(np.uint8)]
    np.save(tmp_path / "in.npy", arrays[0])
    line = " ".join(f"--{key} {value}".removesuffix(" True") for key, value in options.items())
    if function is deconvolve:
        arrays.append(np.ones((3, 3)))
        np.save(tmp_path / "psf.npy", arrays[1])
        line += " --psf psf.npy"
    command(f"{name} in.npy out.npy {line}")
    np.testing.assert_array_equal(function(*arrays, **options), np.load(tmp_path / "out.npy"), strict=True)


@pytest.mark.parametrize(
    "function", [filter_image, sobel, lambda image, **options: deconvolve(image, [[1]], **options)]
)
def test_an_image_that_looks_channel_last_is_refused_unless_the_axis_is_given(function):
    with pytest.raises(ValueError, match="channel_axis=-1"):
        function(noise((8, 8, 4)))
    assert function(noise((8, 8, 4)), channel_axis=None).shape == (8, 8, 4)
    assert function(noise((8, 4))).shape == (8, 4)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"lowpass": 8}, ValueError, "like '8px'"),
        ({"lowpass": "2um"}, ValueError, "with px"),
        ({"lowpass": 0}, ValueError, "above 0"),
        ({"bandpass": 0.1}, ValueError, "two different cutoffs"),
        ({"order": 3}, ValueError, "are for lowpass"),
        ({"lowpass": 0.1, "order": 2.5}, TypeError, "order must be an integer"),
        ({"blur": -1}, ValueError, "sigma"),
        ({"edge": "constant"}, ValueError, "'zero'"),
        ({"notch": (0.1, 0.1), "edge": "zero"}, ValueError, "wrap"),
        ({"notch": (0.1,)}, ValueError, "a notch is"),
        ({"mask": np.ones((3, 3))}, ValueError, r"shape \(3, 3\)"),
        ({"mask": np.ones((8, 8), np.uint8)}, ValueError, "give it as bool"),
        ({"edge": ["wrap"]}, ValueError, "edge must be"),
        ({"kernel": [[1e300]], "format": "u8"}, ValueError, "overflow"),
        ({"kernel": [[1j]]}, TypeError, "real numbers"),
        ({"kernel": [[np.nan]]}, ValueError, "is nan"),
        ({"format": "uint8"}, ValueError, "'u8'"),
        ({"volume": True}, ValueError, "depth"),
        ({"z_spacing": 2}, ValueError, "volume=True"),
        ({"channel_axis": 0}, ValueError, "beside its channels"),
        ({"nan": "drop"}, ValueError, "'fill'"),
    ],
)
def test_bad_arguments(options, error, words):
    with pytest.raises(error, match=words):
        filter_image(noise((8, 8)), **options)


@pytest.mark.parametrize("other", [0, np.nan])
def test_values_that_would_overflow_are_refused(other):
    image = noise((64, 64))
    image[3, 3], image[5, 5] = np.finfo(np.float32).min, other
    with pytest.raises(ValueError, match="precision='double'"):
        filter_image(image, blur=1)
    assert np.isfinite(filter_image(image, blur=1, nan="fill", precision="double")).all()


def test_a_doubtful_psf_gives_a_warning_at_the_call():
    with pytest.warns(UserWarning, match="the result is shifted") as caught:
        deconvolve(noise((32, 40)), np.pad([[1.0]], (1, 13)))
    assert caught[0].filename == __file__


def test_bad_deconvolutions():
    image = noise((8, 8))
    with pytest.raises(ValueError, match="sum"):
        deconvolve(image, [[1, -1]])
    with pytest.raises(ValueError, match="balance is not for"):
        deconvolve(image, [[1]], balance=1)
    with pytest.raises(TypeError, match="complex"):
        deconvolve(image + 1j, [[1]])
