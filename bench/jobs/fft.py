"""Complex transforms in single precision. The programs know each row's lengths, and check the results."""

from bench.peer_table import TableJob
from bench.row import Row

ON_GPU = "cufft_fft_bench"
ON_CPU = "fftw_fft_bench"

# MKL chooses its kernels once in a process, so trying it both ways takes two.
CPU_RUNS = (("--fftw", "--mkl-as-intel"), ("--mkl",))

C5 = Row(
    "C5",
    "One complex FFT on one thread, of 9 lengths from 256 to 2^24, against the faster of FFTW and MKL",
    TableJob(
        ON_CPU, "C5", ("256", "480", "257"), must_mean=0.85, must_each=0.5, goal=1.25, runs=CPU_RUNS
    ).measure,
    ("libfftw3-dev",),
)
G6 = Row(
    "G6",
    "Complex FFTs of 2^6 to 2^14 points, batched to 512 MiB on the device",
    TableJob(ON_GPU, "G6", ("2^6", "2^14"), must_each=0.9, goal=1.0).measure,
)
G7 = Row(
    "G7",
    "Complex FFTs of 2^15 to 2^26 points, batched to 512 MiB on the device",
    TableJob(ON_GPU, "G7", ("2^15", "2^20"), must_mean=0.95, must_each=0.75, goal=1.4).measure,
)
G8 = Row(
    "G8",
    "One FFT of 2^26 points, in place on split arrays, against cuFFT with its two conversions",
    TableJob(ON_GPU, "G8", ("--split", "2^20"), must_each=1.5, goal=2.5).measure,
)
G9 = Row(
    "G9",
    "Complex FFTs of 6 lengths that are not powers of two, batched to 512 MiB on the device",
    TableJob(ON_GPU, "G9", ("4099", "48000"), must_mean=1.3, goal=2.2).measure,
)
