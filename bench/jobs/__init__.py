"""One file for each job. A new row is listed here, and nowhere else."""

from bench.jobs import crossover_files, gpu_convolution

ROWS = (crossover_files.C1, gpu_convolution.G1, gpu_convolution.G10)
