"""The installed library, as other projects find it."""

import os
import re

import pytest
from programs import BUILD, CMAKE, CXX, ROOT, VERSION, attempt, install, run

MAJOR, MINOR, _ = map(int, VERSION.split("."))


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    return install("library", tmp_path_factory.mktemp("library"))


@pytest.fixture(scope="module")
def library(prefix):
    [path] = prefix.rglob("libbandwright.so")
    return path


def symbols(*arguments):
    """Each defined symbol's kind and name."""
    lines = run("nm", "--defined-only", "--extern-only", "--demangle", *arguments)
    return set(re.findall(r"^[0-9a-f]+ (\w) (.+)$", lines, re.MULTILINE))


def is_public(name):
    # FftArray is what a caller's views convert to.
    name = name.replace("bandwright::internal::FftArray", "")
    if re.fullmatch(r"(typeinfo|typeinfo name|vtable) for bandwright::Error", name):
        return True
    return name.startswith("bandwright::") and not re.search(r"internal::|Fft<\w+>::run\(|\{lambda", name)


def test_nothing_internal_is_exported(library):
    exported = {name for _, name in symbols("--dynamic", library)}
    assert "typeinfo for bandwright::Error" in exported
    assert sorted(name for name in exported if not is_public(name)) == []


def test_everything_public_is_exported(library):
    defined = symbols(*(BUILD / "src").rglob("libbandwright*.a"))
    # A caller compiles its own copy of other weak symbols, which are inline functions and templates.
    needed = {
        name
        for kind, name in defined
        if is_public(name) and (kind != "W" or name.startswith("bandwright::Fft<"))
    }
    assert any(name.startswith("bandwright::design_crossover(") for name in needed)
    assert sorted(needed - {name for _, name in symbols("--dynamic", library)}) == []


def test_it_has_a_soname_and_links_no_codec(library):
    dynamic = run("readelf", "--dynamic", library)
    assert f"[libbandwright.so.{MAJOR}.{MINOR}]" in dynamic
    needed = set(re.findall(r"\(NEEDED\).*\[lib([\w+]+)\.so", dynamic))
    runtime = {"c", "m", "dl", "pthread", "stdc++", "gcc_s", "asan", "ubsan", "tsan"}
    assert "c" in needed
    assert needed - runtime <= {"fmt", "hwy"}


def test_no_installed_text_names_the_checkout_or_the_first_prefix(prefix):
    texts = [path for path in prefix.rglob("*") if path.suffix in (".cmake", ".pc")]
    assert texts
    for path in texts:
        assert str(ROOT) not in path.read_text()
        assert str(prefix.parent) not in path.read_text()


def test_a_cmake_project_builds_the_examples(prefix, library, tmp_path):
    run(CMAKE, "-S", ROOT / "examples", "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    run(CMAKE, "--build", tmp_path)
    programs = list(tmp_path.glob("example_*"))
    assert len(programs) == len(list(ROOT.glob("examples/*.cpp")))
    for program in programs:
        assert str(library) in run("ldd", program)
        assert run(program).startswith("On cpu")


@pytest.mark.parametrize(
    ("request_", "is_found"),
    [(f"{VERSION} EXACT", True), (f"{MAJOR}.{MINOR}", True), (f"{MAJOR}.{MINOR + 1}", False)],
)
def test_cmake_checks_the_version(prefix, tmp_path, request_, is_found):
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.25)\nproject(user CXX)\n"
        f"find_package(bandwright {request_} REQUIRED)\n"
    )
    result = attempt(CMAKE, "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path)
    assert (result.returncode == 0) == is_found, result.stderr
    assert is_found or f"version: {VERSION}" in result.stderr


def test_pkg_config_builds_a_program_that_catches_our_errors(library, tmp_path):
    variables = {"PKG_CONFIG_PATH": library.parent / "pkgconfig", "LD_LIBRARY_PATH": library.parent}
    assert run("pkg-config", "--modversion", "bandwright", variables=variables).strip() == VERSION
    flags = run("pkg-config", "--cflags", "--libs", "bandwright", variables=variables).split()
    flags += ["-std=c++20", "-fvisibility=hidden", *os.environ["CXXFLAGS"].split()]
    run(CXX, ROOT / "examples/fft.cpp", "-o", tmp_path / "fft", *flags)

    assert "440 Hz" in run(tmp_path / "fft", variables=variables)
    refusal = attempt(tmp_path / "fft", "abacus", variables=variables)
    assert refusal.returncode == 2
    assert "abacus" in refusal.stderr
