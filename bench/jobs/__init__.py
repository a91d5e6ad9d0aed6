"""One file for each job. A new row is listed here, and nowhere else."""

from bench.jobs import crossover_files, fft, gpu_convolution

ROWS = (crossover_files.C1, fft.C5, gpu_convolution.G1, fft.G6, fft.G7, fft.G8, fft.G9, gpu_convolution.G10)
