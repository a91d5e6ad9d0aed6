"""Lists of devices, `all`, the choice of `auto`, and a GPU that fails."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from command import attempt, folder_contents, refuse, run
from conftest import device_ids
from faults import pretend_opencl
from sound import read_wav, write_wav

CROSSOVER = "crossover in.wav out.wav --split 1k --format f32"
BLUR = "filter in.npy out.npy --blur 2 --edge wrap"
# Some seconds of work for one thread, which the CPU does not have to finish to be explained.
HEAVY = "deconvolve in.npy out.npy --psf psf.npy --threads 1 --iterations"


@pytest.fixture(params=["opencl"])
def pretend(request):
    """An environment in which OpenCL's device passes for the only GPU, and fails as the keywords say."""
    if not any(name.startswith(request.param) for name in device_ids()):
        pytest.skip("there is no OpenCL device")
    return pretend_opencl


def write_sound(name="in.wav", seconds=60, seed=1):
    write_wav(name, np.random.default_rng(seed).uniform(-0.5, 0.5, (44100 * seconds, 2)), 44100, "f32")


def write_stack(name="in.npy", planes=192, seed=1):
    np.save(name, np.random.default_rng(seed).random((planes, 256, 256), np.float32))


def load(name):
    return read_wav(name).samples if str(name).endswith(".wav") else np.load(name)


def explained_devices(command, environment):
    plan = json.loads(run(f"{command} --explain --json", env=environment).stdout)
    return [device["id"] for device in plan["devices"]]


def assert_alike(found, expected, bound=1.2e-6):
    """Each is within half the bound of the truth."""
    assert found.shape == expected.shape
    assert np.linalg.norm(found - expected) < bound * np.linalg.norm(expected)
    assert np.abs(found - expected).max() < 10 * bound * np.abs(expected).max()


def shares_of(arguments, **popen):
    report = json.loads(run(f"{arguments} --json", **popen).stdout)
    shares = {device["id"]: device["share"] for device in report["devices"]}
    assert sum(shares.values()) == pytest.approx(1)
    return shares, report


@pytest.mark.parametrize("job", [CROSSOVER, BLUR, f"{BLUR} --normalize"])
def test_two_devices_both_work_and_match_either_alone(gpu, job):
    (write_sound if job == CROSSOVER else write_stack)()
    output = job.split()[2]
    shares, report = shares_of(f"{job} --device {gpu},cpu")
    assert list(shares) == [gpu, "cpu"]
    assert min(shares.values()) > 0
    together = load(output)
    for alone in ("cpu", gpu):
        shares, own = shares_of(f"{job} --device {alone}")
        assert shares == {alone: 1}
        assert_alike(together, load(output))
        assert report["peaks"] == pytest.approx(own["peaks"], rel=1e-5)


@pytest.mark.parametrize(
    "job",
    [
        "crossover --split 1k --format f32",
        "crossover --split 1k --format f32 --gapless",
        "filter --blur 2 --edge wrap",
    ],
)
def test_two_devices_share_a_batch(gpu, job):
    Path("in").mkdir()
    for seed in range(6):
        if job.startswith("filter"):
            write_stack(f"in/{seed}.npy", 2, seed)
        else:
            write_sound(f"in/{seed}.wav", 2, seed)
    shares, _ = shares_of(f"{job} in --out-dir both --device cpu,{gpu}")
    assert list(shares) == ["cpu", gpu]
    assert min(shares.values()) > 0
    run(f"{job} in --out-dir alone --device cpu")
    for path in Path("in").iterdir():
        assert_alike(load(f"both/{path.name}"), load(f"alone/{path.name}"))


def test_summary_and_explanation_name_every_device(gpu):
    write_sound(seconds=3)
    summary = run(f"{CROSSOVER} --device cpu,{gpu}").stderr
    assert "on cpu (" in summary
    assert f"%) and {gpu} (" in summary
    plan = json.loads(run(f"{CROSSOVER} --device cpu,{gpu} --explain --json").stdout)
    assert [device["id"] for device in plan["devices"]] == ["cpu", gpu]


def test_a_device_that_got_no_chunk_is_still_listed(gpu):
    write_stack(planes=1)
    assert shares_of(f"{BLUR} --device cpu,{gpu}")[0] == {"cpu": 1, gpu: 0}


@pytest.mark.parametrize(
    ("names", "phrase"),
    [
        ("cpu,cpu", "names cpu twice"),
        ("cpu,auto", "cannot be one of a list"),
        ("all,cpu", "cannot be one of a list"),
        ("cpu,", "unknown device ''"),
        ("cpu,gpu", "unknown device 'gpu'"),
        ("cpu,cuda:99", "cuda:99"),
    ],
)
def test_a_bad_list_is_refused(names, phrase):
    write_sound(seconds=1)
    refuse(f"{CROSSOVER} --device {names}", phrase)


def test_all_takes_the_cpu_once_though_opencl_offers_it_too():
    listed = json.loads(run("devices --json --device all").stdout)["devices"]
    assert [device["id"] for device in listed if not device["gpu"]] == ["cpu"]
    assert len({device["id"].partition(":")[0] for device in listed if "NVIDIA" in device["name"]}) <= 1


def test_a_small_job_loads_no_driver():
    write_sound(seconds=10)
    write_stack(planes=3)
    for job in (CROSSOVER, BLUR):
        result = run(job, env=os.environ | {"LD_DEBUG": "libs"})
        assert "libsndfile" in result.stderr
        assert not any(driver in result.stderr for driver in ("libcuda", "libnvrtc", "libOpenCL"))
        reason = json.loads(run(f"{job} --explain --json").stdout)["reason"]
        assert reason.startswith("the CPU should take")
        assert "start-up" in reason


def test_auto_keeps_a_pipe_of_unknown_length_on_the_cpu():
    write_sound(seconds=1)
    sound = bytearray(Path("in.wav").read_bytes())
    size = sound.index(b"data") + 4
    sound[4:8] = sound[size : size + 4] = b"\xff" * 4
    assert b"does not tell its length" in run("crossover - out.wav --split 1k --explain", input=sound).stdout


def test_auto_takes_a_gpu_once_the_job_outweighs_its_start_up_and_kernels(pretend):
    write_stack(planes=1)
    np.save("psf.npy", np.ones((5, 5), np.float32))
    plans = [
        json.loads(run(f"{HEAVY} {n} --explain --json", env=pretend()).stdout) for n in (10, 2000, 50000)
    ]
    assert [plan["devices"][0]["id"] for plan in plans] == ["cpu", "cpu", "opencl:0"]
    assert ["compiling" in plan["reason"] for plan in plans] == [False, True, True]


@pytest.mark.parametrize("names", ["all", "cpu,opencl"])
def test_the_cpu_sits_out_a_job_that_it_would_only_delay(pretend, names):
    np.save("psf.npy", np.ones((5, 5), np.float32))

    def workers(planes, iterations):
        write_stack(planes=planes)
        return explained_devices(f"{HEAVY} {iterations} --device {names}", pretend())

    assert workers(1, 50000) == ["opencl:0"]
    assert workers(1, 3) == ["cpu", "opencl:0"]


def test_the_cpu_sits_out_a_stack_whose_gpu_would_run_out_of_room(pretend):
    # The CPU would finish a plane before the GPU had done the rest. The file is a hole.
    np.lib.format.open_memmap("in.npy", "w+", np.float32, (1024, 2048, 2048))
    np.save("psf.npy", np.ones((5, 5), np.float32))
    assert explained_devices(f"{HEAVY} 1000 --device cpu,opencl", pretend()) == ["opencl:0"]
    assert explained_devices(f"{BLUR} --device cpu,opencl", pretend()) == ["cpu", "opencl:0"]


def test_a_batch_explains_that_the_cpu_sits_out(pretend):
    Path("in").mkdir()
    for name in "ab":
        write_stack(f"in/{name}.npy", planes=1)
    np.save("psf.npy", np.ones((5, 5), np.float32))
    job = "deconvolve in --out-dir out --psf psf.npy --threads 1 --device cpu,opencl --iterations"
    assert explained_devices(f"{job} 50000", pretend()) == ["opencl:0"]
    assert explained_devices(f"{job} 3", pretend()) == ["cpu", "opencl:0"]


def test_spectrum_takes_one_of_a_list(gpu):
    write_stack(planes=1)
    assert shares_of(f"spectrum in.npy out.npy --device {gpu},cpu")[0] == {"cpu": 1}


def test_auto_says_so_if_there_is_no_gpu(pretend, tmp_path):
    write_stack(planes=1)
    np.save("psf.npy", np.ones((5, 5), np.float32))
    hidden = pretend() | {"LD_PRELOAD": "", "OCL_ICD_VENDORS": str(tmp_path), "OCL_ICD_FILENAMES": ""}
    result = run(f"{HEAVY} 50000 --explain", env=hidden)
    assert b"there is no GPU" in result.stdout
    assert result.stderr == ""


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"launches": 20}, "CL_OUT_OF_RESOURCES"),
        pytest.param({"memory": 100000}, "cannot allocate", marks=pytest.mark.slow),
        pytest.param({"compiler": 1}, "CL_OUT_OF_HOST_MEMORY", marks=pytest.mark.slow),
    ],
)
def test_auto_finishes_on_the_cpu_if_its_gpu_fails(pretend, fault, cause):
    write_stack(planes=1)
    np.save("psf.npy", np.ones((5, 5), np.float32))
    job = f"{HEAVY} 17000"
    shares, report = shares_of(job, env=pretend(**fault))
    assert shares == {"opencl:0": 0, "cpu": 1}
    [warning] = report["warnings"]
    assert "the CPU took over" in warning
    assert cause in warning
    rescued = load("out.npy")
    run(f"{job} --device cpu")
    assert np.array_equal(rescued, load("out.npy"))


@pytest.mark.parametrize("job", [CROSSOVER, BLUR])
def test_a_gpu_that_fails_midway_loses_nothing(pretend, job):
    (write_sound if job == CROSSOVER else write_stack)()
    output = job.split()[2]
    run(f"{job} --device cpu")
    expected = load(output)
    # Named, it is an error, and the older output stays.
    refuse(f"{job} --device opencl", "opencl:0", env=pretend(reads=3))
    refuse(f"{job} --device opencl", "opencl:0", "terminated", env=pretend(watchdog=3))
    refuse(f"{job} --device cpu,opencl", "opencl:0", env=pretend(reads=1))

    result = run(f"{job} --device all", env=pretend(reads=1))
    assert result.stderr.count("the CPU took over") == 1
    assert_alike(load(output), expected)


def test_a_batch_goes_on_without_its_gpu(pretend):
    Path("in").mkdir()
    for seed in range(6):
        write_stack(f"in/{seed}.npy", 2, seed)
    job = "filter --blur 2 --edge wrap in --out-dir"
    shares, report = shares_of(f"{job} both --device all", env=pretend(reads=1))
    assert shares == {"cpu": 1, "opencl:0": 0}
    assert len(report["warnings"]) == 1
    run(f"{job} alone --device cpu")
    for path in Path("in").iterdir():
        assert np.array_equal(load(f"both/{path.name}"), load(f"alone/{path.name}"))


def test_a_batch_ends_with_a_gpu_that_was_named(pretend):
    Path("in").mkdir()
    for seed in range(6):
        write_stack(f"in/{seed}.npy", 2, seed)
    job = "filter --blur 2 --edge wrap in --out-dir out --threads 1 --device opencl"
    result = attempt(job, env=pretend(reads=5))
    assert result.status == 2
    assert result.stderr.count("\n") == 1
    assert "the batch ends here" in result.stderr
    assert sorted(path.name for path in Path("out").iterdir()) == ["0.npy", "1.npy"]


def test_a_bad_file_is_not_blamed_on_the_gpu_that_drew_it(pretend):
    Path("in").mkdir()
    for seed in range(6):
        write_stack(f"in/{seed}.npy", 2, seed)
    np.lib.format.open_memmap("in/1.npy", "w+", np.uint8, (1, 2**27 + 1))
    result = attempt("filter --blur 2 --edge wrap in --out-dir out --device all --json", env=pretend())
    assert result.status == 2
    assert json.loads(result.stdout)["warnings"] == []
    assert len(list(Path("out").iterdir())) == 5


def test_a_kernel_that_does_not_compile(pretend, tmp_path_factory):
    write_stack(planes=192)
    run(f"{BLUR} --device cpu")
    expected = load("out.npy")
    broken = pretend(builds=1) | {"POCL_CACHE_DIR": str(tmp_path_factory.mktemp("pocl"))}
    before = folder_contents()
    result = attempt(f"{BLUR} --device opencl", env=broken)
    assert result.status == 2
    assert "misspelt" in result.stderr.splitlines()[-1]
    assert folder_contents() == before
    assert "the CPU took over" in run(f"{BLUR} --device all", env=broken).stderr
    assert np.array_equal(load("out.npy"), expected)
