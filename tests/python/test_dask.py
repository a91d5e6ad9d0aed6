import os
import pickle
import signal
from functools import partial
from pathlib import Path

import cloudpickle
import dask
import dask.array as da
import numpy as np
import pytest
from distributed import Client, LocalCluster
from places import noise

import bandwright
from bandwright import _engine, convolve, deconvolve, filter_image, sobel

MODES = ["full", "same", "valid"]
PSF = np.outer([1, 3, 4, 2, 1], [1, 2, 5, 2, 1]).astype(float)


def computed(lazy):
    """Checks that each chunk is as it was announced."""
    assert isinstance(lazy, da.Array)
    assert (type(lazy._meta), lazy._meta.ndim) == (np.ndarray, lazy.ndim)
    whole, *chunks = dask.compute(lazy, *lazy.to_delayed().ravel(), scheduler="threads")
    for index, chunk in zip(np.ndindex(lazy.numblocks), chunks, strict=True):
        assert chunk.shape == tuple(sizes[i] for sizes, i in zip(lazy.chunks, index, strict=True))
        assert chunk.dtype == lazy.dtype
    return whole


def assert_same(result, expected):
    """Within the bounds for one filter, although both have rounding errors."""
    assert (result.shape, result.dtype) == (expected.shape, expected.dtype)
    if expected.dtype.kind in "iu":
        errors = abs(result.astype(int) - expected)
        assert errors.max(initial=0) <= 1
        assert errors.sum() <= 0.001 * errors.size
    else:
        assert np.array_equal(np.isnan(result), np.isnan(expected))
        bound = 6e-7 if np.finfo(expected.dtype).bits == 32 else 2e-15
        error, norm = (np.linalg.norm(np.nan_to_num(array)) for array in (result - expected, expected))
        assert error <= bound * norm


def never_computed(shape, chunks, dtype=np.float32):
    def fail(chunk):
        pytest.fail("a chunk was computed")

    return da.empty(shape, chunks=chunks, dtype=dtype).map_blocks(
        fail, meta=np.empty((0,) * len(shape), dtype)
    )


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("frames", "chunks", "taps"),
    [
        (5000, 1200, 101),
        (5000, 1000, 64),
        (5000, 5000, 64),
        (5000, 70, 300),
        (900, 300, 300),
        (900, 300, 301),
        (300, 70, 300),
        (200, 70, 501),
        (900, 400, 1),
        (900, 400, 2),
        (900, (0, 1, 500, 0, 398, 1, 0), 10),
    ],
)
def test_convolution_is_as_on_one_machine(mode, frames, chunks, taps):
    x, h = noise((8, frames)), noise(taps, seed=1)
    lazy = da.from_array(x, (8, chunks))
    assert_same(computed(convolve(lazy, h, mode)), convolve(x, h, mode))


@pytest.mark.parametrize("lazy_taps", [False, True])
@pytest.mark.parametrize(
    ("signals", "chunks", "filters", "axis"),
    [
        ((5, 900), (2, 400), (5, 20), -1),
        ((3, 900), (1, 400), (1, 20), -1),
        ((1, 900), (1, 400), (7, 20), -1),
        ((1, 900), ((0, 1), 400), (7, 20), -1),
        ((900,), 400, (2, 3, 20), -1),
        ((2, 1, 900), (1, 1, 400), (5, 20), -1),
        ((900, 3), (400, 2), (20,), 0),
        ((900,), 400, (20, 3), 0),
        ((2, 900, 3), (1, 400, 2), (20, 3), 1),
    ],
)
def test_other_axes_broadcast(signals, chunks, filters, axis, lazy_taps):
    x, h = noise(signals), noise(filters, seed=1)
    lazy = convolve(da.from_array(x, chunks), da.from_array(h, 3) if lazy_taps else h, axis=axis)
    assert_same(computed(lazy), convolve(x, h, axis=axis))


def test_lazy_taps_alone_give_a_lazy_result():
    x, h = noise(900), noise((4, 20), seed=1)
    assert_same(computed(convolve(x, da.from_array(h, 2))), convolve(x, h))


@pytest.mark.parametrize(
    ("signals", "filters", "precision"),
    [
        ("c8", "f8", None),
        ("f4", "c16", None),
        ("c16", "c16", None),
        ("i2", "i8", None),
        (">f8", ">f4", None),
        ("f8", "f8", "single"),
        ("f4", "f4", "double"),
    ],
)
def test_types_are_as_on_one_machine(signals, filters, precision):
    x, h = noise((2, 3000), signals), noise(40, filters, seed=1)
    lazy = convolve(da.from_array(x, (1, 1000)), h, precision=precision)
    assert_same(computed(lazy), convolve(x, h, precision=precision))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("signals", "filters"), [(0, 5), (9, 0), ((0, 9), 5), ((3, 0), 5), (9, (0, 5))])
def test_empty_sound(mode, signals, filters):
    x, h = noise(signals), noise(filters)
    assert_same(computed(convolve(da.from_array(x, 2), h, mode)), convolve(x, h, mode))


def test_chunks_follow_the_signal():
    x = never_computed((4, 3000), (3, 1000))
    assert convolve(x, np.ones(101), "same").chunks == x.chunks
    assert convolve(x, np.ones(101), "full").chunks == ((3, 1), (1000, 1000, 1100))
    assert convolve(x, never_computed((101,), 50), "valid").chunks == ((3, 1), (900, 1000, 1000))


def test_a_bank_of_filters_does_not_swell_the_chunks():
    with dask.config.set({"array.chunk-size": "8MiB"}):
        assert convolve(never_computed((1 << 22,), 1 << 20), np.ones((50, 9)), "same").chunksize == (
            2,
            1 << 20,
        )


@pytest.mark.parametrize("function", ["convolve", "filter_image"])
def test_a_large_filter_is_in_the_graph_once(function):
    taps = noise((256, 256), np.float64)
    if function == "convolve":
        lazy = convolve(da.zeros(20 << 16, chunks=1 << 16), taps.ravel())
    else:
        lazy = filter_image(da.zeros((20, 256, 256), chunks=(1, -1, -1)), mask=taps)
    # The scheduler sends each task by itself.
    tasks = dict(dask.optimize(lazy)[0].__dask_graph__()).values()
    assert taps.nbytes < sum(len(cloudpickle.dumps(task)) for task in tasks) < 2 * taps.nbytes


def test_later_changes_to_the_arguments_do_not_count():
    x, h, band = noise((2, 40, 50)), noise((3, 3), seed=1), ["20px", "4px"]
    calls = (
        lambda x: convolve(x, h[0]),
        lambda x: filter_image(x, kernel=h, bandpass=band, bandstop=iter((0.1, 0.2))),
    )
    pairs = [(call(da.from_array(x, (1, 40, 50))), call(x)) for call in calls]
    h[...], band[0] = 0, "5px"
    for lazy, expected in pairs:
        assert_same(computed(lazy), expected)


def test_names_tell_results_apart():
    x = never_computed((2, 40, 50), (1, 40, 50))
    calls = [
        *(partial(convolve, x, [1, tap], mode) for tap in (2, 3) for mode in MODES),
        *(partial(filter_image, x, kernel=[1, tap], blur=blur) for tap in (2, 3) for blur in (1, 2)),
    ]
    names = [call().name for call in calls]
    assert len(set(names)) == len(calls)
    assert names == [call().name for call in calls]


def test_a_sample_that_is_not_finite_is_reported_at_its_place():
    x = noise((3000, 4))
    x[1995, 3] = np.inf
    lazy = da.from_array(x, (1000, 2))
    with pytest.raises(ValueError, match=r"^frame 1995 of channel 3 of x is not finite"):
        convolve(lazy, np.ones(20), axis=0).compute()
    with pytest.raises(ValueError, match=r"^tap 1995 of h is not finite"):
        convolve(lazy[:, 0], lazy[:, 3]).compute()


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"mode": "half"}, ValueError, "mode must be"),
        ({"axis": 2}, ValueError, "out of bounds"),
        ({"h": np.ones((3, 5))}, ValueError, "do not broadcast"),
        ({"h": [1, np.nan]}, ValueError, "tap 1 of h"),
        ({"h": ["a"]}, TypeError, "h must hold numbers"),
        ({"h": 1}, ValueError, "single number"),
        ({"precision": "half"}, ValueError, "precision must be"),
        ({"threads": 0}, ValueError, "threads must be"),
        ({"device": "gpu"}, ValueError, "device must be"),
        ({"device": 0}, TypeError, "device must be"),
        ({"x": never_computed((2000, 2), 500)}, ValueError, "give axis=0"),
        ({"x": da.arange(9)[da.arange(9) > 3]}, ValueError, "compute_chunk_sizes"),
    ],
)
def test_bad_arguments_for_sound_are_refused_at_once(options, error, words):
    with pytest.raises(error, match=words):
        convolve(**{"x": never_computed((2, 100), 50), "h": [1, 2]} | options)


@pytest.mark.parametrize(
    ("function", "shape", "dtype", "options"),
    [
        (filter_image, (5, 48, 60), "f4", {"lowpass": "8px"}),
        (filter_image, (48, 60), "f8", {"blur": 2, "edge": "mirror"}),
        (filter_image, (3, 3, 48, 60), "u1", {"highpass": "8px"}),
        (filter_image, (5, 48, 60), "u2", {"kernel": PSF, "format": np.float32}),
        (filter_image, (5, 48, 60), "c8", {"mask": noise((48, 60))}),
        (filter_image, (5, 48, 60), "f4", {"notch": (0.25, 0.1, 0.02)}),
        (filter_image, (3, 48, 60, 3), "f4", {"blur": 1, "channel_axis": -1}),
        (filter_image, (48, 3, 60), "f4", {"blur": 1, "channel_axis": 1}),
        (filter_image, (3, 48, 4), "f4", {"blur": 1, "channel_axis": None}),
        (filter_image, (3, 6, 48, 60), "f4", {"blur": 1, "volume": True}),
        (filter_image, (6, 3, 48, 60), "f4", {"blur": 1, "volume": True, "channel_axis": 1}),
        (filter_image, (0, 48, 60), "f4", {"blur": 1}),
        (filter_image, (3, 0, 60), "f4", {"blur": 1}),
        (sobel, (5, 48, 60), "u1", {"format": "s16"}),
        (deconvolve, (5, 48, 60), "f4", {"psf": PSF, "iterations": 3}),
        (deconvolve, (3, 6, 48, 60), "f4", {"psf": np.stack([PSF] * 3), "method": "wiener"}),
    ],
)
def test_images_are_as_on_one_machine(function, shape, dtype, options):
    image = noise(shape, dtype)
    lazy = da.from_array(image, tuple(2 if size < 10 else 40 for size in shape))
    assert_same(computed(function(lazy, **options)), function(image, **options))


def test_missing_pixels_in_one_chunk():
    image = noise((4, 48, 60))
    image[2, 10:14, 20:30] = np.nan
    lazy = da.from_array(image, (1, 48, 60))
    assert_same(computed(filter_image(lazy, blur=1)), filter_image(image, blur=1))


def test_a_psf_may_be_lazy():
    image = noise((4, 48, 60), np.uint8)
    lazy = da.from_array(image, (1, 48, 60))
    assert deconvolve(lazy, never_computed((5, 5), 2)).shape == image.shape
    assert_same(computed(deconvolve(lazy, da.from_array(PSF, 2))), deconvolve(image, PSF))


@pytest.mark.parametrize(
    ("shape", "chunks", "expected"),
    [
        ((100, 512, 512), (7, 512, 512), (7, 512, 512)),
        ((100, 512, 512), (100, 128, 128), (6, 512, 512)),
        ((100, 512, 512), (1, 128, 128), (1, 512, 512)),
        ((100, 3, 512, 512), (50, 3, 128, 128), (3, 3, 512, 512)),
    ],
)
def test_chunks_get_whole_planes_and_keep_their_size(shape, chunks, expected):
    assert filter_image(never_computed(shape, chunks), blur=1).chunksize == expected


@pytest.mark.parametrize(
    ("function", "options"),
    [
        (filter_image, {"blur": 1, "normalize": True}),
        (filter_image, {"notch": "auto"}),
        (filter_image, {"notch": [(0.25, 0.1, 0.02), (0.25, 0)]}),
        (sobel, {"normalize": True}),
        (deconvolve, {"psf": PSF, "normalize": True}),
    ],
)
def test_what_looks_at_all_planes_needs_one_chunk(function, options):
    image = noise((2, 64, 64)) + np.float32([9, 0, -9, 0] * 16)
    lazy = da.from_array(image, (1, 64, 64))
    with pytest.raises(ValueError, match=r"all planes.*rechunk\(-1\)"):
        function(lazy, **options)
    assert_same(computed(function(lazy.rechunk(-1), **options)), function(image, **options))


@pytest.mark.parametrize(
    ("function", "shape", "options", "words"),
    [
        (filter_image, (2, 40, 50), {"lowpass": 8}, "lowpass is 8"),
        (filter_image, (2, 40, 50), {"edge": "fold"}, "edge must be"),
        (filter_image, (2, 40, 50), {"mask": np.ones((20, 20))}, "mask"),
        (filter_image, (2, 40, 50), {"device": "cuda:one"}, "device must be"),
        (filter_image, (2, 40, 50), {"threads": 0}, "threads must be"),
        (filter_image, (40, 50), {"volume": True}, r"shape \(40, 50\)"),
        (filter_image, (40, 50, 3), {}, "give channel_axis=-1"),
        (sobel, (2, 40, 50), {"norm": "l3"}, "norm must be"),
        (deconvolve, (2, 40, 50), {"psf": np.zeros((3, 3))}, "(?i)psf|point spread"),
    ],
)
def test_bad_arguments_for_images_are_refused_at_once(function, shape, options, words):
    with pytest.raises(ValueError, match=words):
        function(never_computed(shape, 20), **options)


@pytest.mark.parametrize("function", [partial(convolve, h=[1, 2]), sobel])
@pytest.mark.parametrize(
    ("options", "opened"),
    [({}, ("cpu", 1)), ({"threads": 3}, ("cpu", 3)), ({"device": "cuda:7"}, ("cuda:7", 0))],
)
def test_the_task_opens_the_device(monkeypatch, function, options, opened):
    calls = []

    def record(*arguments):
        calls.append(arguments)
        return _engine.Device("cpu", 1)

    monkeypatch.setattr("bandwright._devices._open", record)
    bandwright.clear_cache()
    lazy = function(da.ones((2, 40, 50), chunks=(1, 40, 50)), **options)
    assert all(name == "cpu" for name, _ in calls)
    calls.clear()
    pickle.loads(cloudpickle.dumps(lazy)).compute(scheduler="synchronous")
    bandwright.clear_cache()
    assert set(calls) == {opened}


@pytest.mark.parametrize("place", ["numpy-cuda", "cupy"], indirect=True)
def test_chunks_on_a_gpu(place):
    x = noise((4, 64, 500))
    lazy = da.from_array(place.put(x), (2, 64, 200))
    for function in (partial(convolve, h=PSF[0]), partial(filter_image, kernel=PSF)):
        result = function(lazy, **place.options)
        assert type(result._meta) is type(lazy._meta)
        assert_same(place.get(result.compute()), function(x))


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(
            host="127.0.0.1",
            n_workers=2,
            threads_per_worker=1,
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            memory_limit=0,
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


JOBS = {
    "convolve": (partial(convolve, h=noise((2, 1500), seed=1)), (2, 64000), (2, 4000)),
    "filter_image": (partial(filter_image, lowpass="8px"), (16, 64, 64), (1, 64, 64)),
    "deconvolve": (partial(deconvolve, psf=PSF, iterations=3), (16, 64, 64), (1, 64, 64)),
}


def signed(folder, chunk, block_id=None):
    """Leaves word of which process has finished which chunk."""
    (Path(folder) / f"{os.getpid()}-{max(block_id)}.done").touch()
    return chunk


def killing(folder, chunk):
    """The first worker to get here with three chunks behind it is killed, and what it holds is lost."""
    if len(list(Path(folder).glob(f"{os.getpid()}-*.done"))) >= 3:
        try:
            (Path(folder) / "killed").symlink_to(str(os.getpid()))
        except FileExistsError:
            return chunk
        finished = {path.stem.partition("-")[2] for path in Path(folder).glob("*.done")}
        (Path(folder) / "finished").write_text(str(len(finished)))
        os.kill(os.getpid(), signal.SIGKILL)
    return chunk


def run_on(client, job, *steps):
    """Returns the result, and the one from this process alone."""
    function, shape, chunks = JOBS[job]
    x = abs(noise(shape))
    lazy = function(da.from_array(x, chunks))
    for step in steps:
        lazy = lazy.map_blocks(step, meta=lazy._meta)
    client.wait_for_workers(2, timeout=300)
    return client.compute(lazy).result(timeout=300), function(x)


def signatures(folder):
    return [tuple(map(int, path.stem.split("-"))) for path in folder.glob("*.done")]


@pytest.mark.parametrize("job", JOBS)
def test_on_two_processes(client, tmp_path, job):
    assert_same(*run_on(client, job, partial(signed, tmp_path)))
    workers = set(client.run(os.getpid).values())
    assert {process for process, _ in signatures(tmp_path)} == workers
    assert len(workers - {os.getpid()}) == 2


@pytest.mark.parametrize(
    "job",
    ["convolve", *(pytest.param(job, marks=pytest.mark.slow) for job in ("filter_image", "deconvolve"))],
)
def test_a_worker_is_killed_midway(client, tmp_path, job):
    assert_same(*run_on(client, job, partial(signed, tmp_path), partial(killing, tmp_path)))
    victim = int((tmp_path / "killed").readlink().name)
    assert victim not in client.run(os.getpid).values()
    assert 3 <= int((tmp_path / "finished").read_text()) < 16
    lost = {chunk for process, chunk in signatures(tmp_path) if process == victim}
    assert lost & {chunk for process, chunk in signatures(tmp_path) if process != victim}
