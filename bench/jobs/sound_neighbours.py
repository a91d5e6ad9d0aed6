"""Jobs beside the headline's 4 filters of 8192 taps, which show that nothing is tuned to it alone."""

# Filters, taps and precision.
NEIGHBOURS = {
    **{f"{taps} taps": (4, taps, "single") for taps in (500, 3000, 12000, 70000)},
    "1 filter": (1, 8192, "single"),
    "2 filters": (2, 8192, "single"),
    "8 filters": (8, 8192, "single"),
    "double precision": (4, 8192, "double"),
}
