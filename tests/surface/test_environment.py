"""The environment variables that our own code reads."""

import re

from pinned import ROOT, assert_pinned

READS_THE_ENVIRONMENT = re.compile(r"getenv\(|_environment\(|\benviron\b")


def variables_in(source):
    """A name may reach getenv through a list or a helper, so every word in capitals in such a file counts."""
    return re.findall(r'"([A-Z][A-Z0-9_]+)"', source) if READS_THE_ENVIRONMENT.search(source) else []


def test_environment():
    sources = [
        path.read_text(encoding="utf-8")
        for folder in ("cli", "include", "python", "src")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".cpp", ".h", ".py")
    ]
    assert_pinned("environment.txt", [name for source in sources for name in variables_in(source)])
