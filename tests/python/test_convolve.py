import numpy as np
import pytest
import scipy.signal
from places import LAYOUTS, assert_close, noise, widened

import bandwright
from bandwright import _engine, convolve


def exact(x, h, mode="full"):
    """With time last."""
    x, h = (widened(array)[(None,) * (max(x.ndim, h.ndim) - array.ndim)] for array in (x, h))
    full = scipy.signal.fftconvolve(x, h, axes=-1)
    frames, taps = x.shape[-1], h.shape[-1]
    if mode == "same":
        return full[..., (taps - 1) // 2 :][..., :frames]
    return full if mode == "full" else full[..., min(frames, taps) - 1 : max(frames, taps)]


@pytest.mark.parametrize("mode", ["full", "same", "valid"])
@pytest.mark.parametrize(("frames", "taps"), [(5000, 101), (5000, 64), (40, 300), (300, 1), (90000, 40000)])
def test_modes_match_scipy(place, mode, frames, taps):
    x, h = noise(frames), noise(taps, seed=1)
    expected = scipy.signal.fftconvolve(widened(x), widened(h), mode)
    assert_close(place.call(convolve, x, h, mode=mode), expected, np.float32)
    assert_close(place.get(convolve(place.put(x), h, mode, **place.options)), expected, np.float32)


@pytest.mark.parametrize(
    ("signal", "filters"),
    [
        ((1, 100), (7, 10)),
        ((3, 100), (10,)),
        ((100,), (2, 3, 10)),
        ((2, 1, 100), (3, 10)),
        ((700, 50), (10,)),
        ((2, 300, 50), (300, 10)),
        ((1, 300, 50), (3, 1, 10)),
    ],
)
def test_other_axes_broadcast(place, signal, filters):
    x, h = noise(signal), noise(filters, seed=1)
    assert_close(place.call(convolve, x, h, mode="same"), exact(x, h, "same"), np.float32)
    assert_close(place.get(convolve(place.put(x), h, **place.options)), exact(x, h), np.float32)


def test_time_may_be_any_axis(place):
    x, h = noise((2000, 2)), noise((30, 2), seed=1)
    assert_close(place.call(convolve, x, h, mode="valid", axis=0), exact(x.T, h.T, "valid").T, np.float32)
    assert_close(place.call(convolve, x, h[:, 0], axis=0), exact(x.T, h[:, 0]).T, np.float32)
    assert_close(
        place.get(convolve(place.put(x), h, "same", 0, **place.options)),
        exact(x.T, h.T, "same").T,
        np.float32,
    )


@pytest.mark.parametrize(
    ("signal", "filters", "result"),
    [
        ("f4", "f8", "f4"),
        ("f8", "f4", "f8"),
        ("f2", "f2", "f4"),
        ("i2", "i8", "f4"),
        ("i4", "f4", "f8"),
        ("?", "?", "f4"),
        ("c8", "f4", "c8"),
        ("f8", "c8", "c16"),
        ("c16", "c16", "c16"),
    ],
)
def test_the_signals_type_decides_the_precision(place, signal, filters, result):
    x, h = noise((2, 500), signal), noise(33, filters, seed=1)
    assert_close(place.call(convolve, x, h), exact(x, h), result)


def test_precision_overrides_it():
    x, h = noise(500), noise(33)
    assert_close(convolve(x, h, precision="double"), exact(x, h), np.float64)
    assert_close(convolve(widened(x), widened(h), precision="single"), exact(x, h), np.float32)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", ["f4", "f8", "c8"])
def test_any_layout_gives_the_same(layout, dtype):
    x, h = noise((2, 3, 900), dtype), noise((3, 40), dtype, seed=1)
    assert_close(convolve(LAYOUTS[layout](x), LAYOUTS[layout](h), "same"), exact(x, h, "same"), dtype)


def test_gains_and_delays_are_exact_and_silence_stays_silent():
    assert convolve([0.5], [0.25]).tolist() == [0.125]
    x = noise(1000)
    assert np.array_equal(convolve(x, [0, 0, 1])[2:], x)
    assert not convolve(np.stack([x, 0 * x]), noise(99))[1].any()


def test_a_filter_that_changes_in_place_is_seen_to(place):
    x, h = place.put(noise(1000)), place.put(noise(500, seed=1))
    for tap in (1, 2, 499):
        convolve(x, h, **place.options)
        h[tap] += 1
        assert_close(
            place.get(convolve(x, h, **place.options)), exact(place.get(x), place.get(h)), np.float32
        )


def test_empty_arrays(place):
    assert place.call(convolve, np.zeros((2, 0)), np.ones(3)).shape == (2, 0)
    assert place.call(convolve, np.zeros((0, 9)), np.ones(3)).shape == (0, 11)
    assert place.call(convolve, np.zeros(9), np.ones(0)).shape == (0,)


def test_sound_that_looks_channel_last_is_refused_unless_the_axis_is_given():
    stereo = noise((1001, 2))
    for call in (
        lambda: convolve(stereo, [1, 1]),
        lambda: convolve([1, 1], stereo),
        lambda: bandwright.crossover(stereo, 44100, 1000),
        lambda: bandwright.Convolver([1, 1]).process(stereo),
    ):
        with pytest.raises(ValueError, match="axis=0"):
            call()
    assert convolve(stereo, [1, 1], axis=-1).shape == (1001, 3)
    assert convolve(stereo[:1000], [1, 1]).shape == (1000, 3)


def test_a_value_that_is_not_finite_is_named():
    x = noise((2, 500))
    x[1, 100], x[0, 200] = np.nan, np.inf
    with pytest.raises(ValueError, match="frame 100 of channel 1 of x"):
        convolve(x, [1, 1])
    with pytest.raises(ValueError, match="tap 1 of h"):
        convolve([1, 1], [1, np.inf])


@pytest.mark.parametrize(
    ("arguments", "options", "error", "words"),
    [
        (([1], [1]), {"mode": "circular"}, ValueError, "mode must be one of"),
        ((1, [1]), {}, ValueError, "x is a single number"),
        ((["a"], [1]), {}, TypeError, "x must hold numbers"),
        (([1], None), {}, TypeError, "h must hold numbers"),
        ((np.ones((2, 9)), np.ones((3, 4))), {}, ValueError, "do not broadcast"),
        ((np.ones((2, 2, 9)), np.ones((2, 4))), {"axis": 0}, ValueError, "lacks axis 0"),
        (([1], [1]), {"axis": 1}, ValueError, "out of bounds"),
        (([1], [1]), {"axis": None}, TypeError, "axis must be an integer"),
        ((np.float32([1, 2]), [1e300, 1]), {}, ValueError, "overflow"),
        ((np.float32([3e38, 3e38]), [0.5, 0.5]), {}, ValueError, "precision='double'"),
        (([1], [1]), {"precision": "half"}, ValueError, "precision"),
        (([1], [1]), {"threads": 0}, ValueError, "threads"),
        (([1], [1]), {"device": 0}, TypeError, "device"),
        ((np.broadcast_to(np.int8(1), 1 << 46), [1]), {}, MemoryError, "allocate"),
    ],
)
def test_bad_arguments(arguments, options, error, words):
    with pytest.raises(error, match=words):
        convolve(*arguments, **options)


@pytest.mark.parametrize("taps", [1, 2, 700, 70000])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_the_plan_for_taps_that_come_with_each_call_works_without_a_gpu_too(taps, dtype):
    pairs = [(0, 2), (0, 0), (1, 1), (1, 2)]
    precision = _engine.Precision.single if dtype is np.float32 else _engine.Precision.double
    plan = _engine.VaryingPlan(_engine.Device("cpu", 0), False, taps, pairs, precision)
    x = noise((2, 100000), dtype)
    for seed in (1, 2):
        h, result = noise((3, taps), dtype, seed), np.empty((4, 90000), dtype)
        plan.run(x, h, result, 333, None)
        assert_close(result, np.stack([exact(x[i], h[k])[333:90333] for i, k in pairs]), dtype)


def test_taps_past_the_limit_are_refused_before_they_are_copied():
    taps = np.broadcast_to(np.float32(1), (2**28 + 1,))
    with pytest.raises(ValueError, match="the limit is 268435456"):
        bandwright.convolve(np.ones(4), taps)
    with pytest.raises(ValueError, match="the limit is 268435456"):
        bandwright.Convolver(taps)
