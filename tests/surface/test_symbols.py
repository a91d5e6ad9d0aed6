"""What a program that is already linked needs from the shared library."""

import os
import re
import subprocess

from pinned import assert_pinned

# Fft's members are weak too, but callers cannot compile their own, except for those that are defaulted.
NEEDED_THOUGH_WEAK = re.compile(r"typeinfo for |bandwright::Fft<\w+>::(?!~|operator=|Fft\(bandwright::Fft<)")


def test_symbols():
    """Other weak symbols are copies of inline code, which come and go with the compiler and its options."""
    listing = subprocess.check_output(
        ["nm", "--dynamic", "--defined-only", "--demangle", os.environ["LIBRARY"]], text=True
    )
    symbols = re.findall(r"^[0-9a-f]+ (\w) (.+)$", listing, re.MULTILINE)
    needed = [name for kind, name in symbols if kind not in "WVu" or NEEDED_THOUGH_WEAK.match(name)]
    assert_pinned("symbols.txt", [name.replace(" >", ">") for name in needed])
