"""One file for each job. A new row is listed here, and nowhere else."""

from bench.jobs import (
    cpu_images,
    crossover_files,
    deconvolution,
    fft,
    gpu_convolution,
    gpu_images,
    image_memory,
    live,
    long_filter_files,
    opencl,
)

ROWS = (
    crossover_files.C1,
    long_filter_files.C2,
    cpu_images.C3,
    cpu_images.C4,
    fft.C5,
    cpu_images.C6,
    deconvolution.C7,
    gpu_convolution.G1,
    gpu_images.G3,
    gpu_images.G4,
    gpu_images.G5,
    fft.G6,
    fft.G7,
    fft.G8,
    fft.G9,
    opencl.G10,
    gpu_convolution.G11,
    deconvolution.G12,
    live.L1,
    image_memory.M1,
    image_memory.M2,
)
