"""8-bit pictures that are already on a GPU. The program knows each row's sizes, and checks the results."""

from bench.peer_table import TableJob
from bench.row import Row

PROGRAM = "cufft_image_bench"

G3 = Row(
    "G3",
    "A Butterworth low-pass of 8-bit pictures on the device, at 5 sizes, with wrap edges",
    TableJob(
        PROGRAM, "G3", ("512x512x4:wrap", "600x400x3:wrap"), must_mean=1.8, must_each=1.25, goal=3.0
    ).measure,
)
G4 = Row(
    "G4",
    "G3 with reflect edges, against our own G3",
    TableJob(PROGRAM, "G4", ("512x512x4:reflect", "600x400x3:reflect"), must_each=0.65, goal=0.9).measure,
)
G5 = Row(
    "G5",
    "Sobel's operator on 16384 x 16384 8-bit pixels on the device, against a copy of them",
    TableJob(PROGRAM, "G5", ("2048x2048x1:sobel",), must_each=0.5, goal=0.85).measure,
)
