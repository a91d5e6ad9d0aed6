"""Checks the #include lines of a source tree against the project's layers."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

PUBLIC = "include/bandwright"
SEAM = "src/device"
BACK_ENDS = ("src/device/cpu", "src/device/cuda", "src/device/opencl")
LIVE = "src/live"
REGISTRY = "src/run/registry.cpp"

# A folder includes itself and those on later lines.
LAYERS = (
    ("cli", "python"),
    ("src/api",),
    ("src/files", LIVE),
    ("src/audio", "src/image"),
    ("src/fft",),
    ("src/run",),
    BACK_ENDS,
    ("src/device/gpu",),
    (SEAM,),
    ("src/plan",),
    ("src/core",),
    (PUBLIC,),
)
DEPTH = {folder: depth for depth, layer in enumerate(LAYERS) for folder in layer}

# Libraries that only one folder may include: name, headers, folder.
CONFINED = (
    ("Highway", r"hwy/", "src/device/cpu"),
    (
        "a codec",
        r"sndfile\.h|FLAC|ogg/|vorbis/|(libpng\d*/)?s?png\.h|jpeglib\.h|turbojpeg\.h|tiff|fitsio|isa-l",
        "src/files",
    ),
    ("PortAudio", r"portaudio\.h|pa_\w+\.h", LIVE),
)

SUFFIXES = {".h", ".hpp", ".inc", ".c", ".cc", ".cpp", ".cl", ".cu", ".cuh"}
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')
STANDARD_HEADER = re.compile(r"[a-z_]+")


def folder_of(path: str) -> str | None:
    """The folder of LAYERS that a file belongs to."""
    # The seam has no subfolders: one that appears there is a new back end, and must be listed as such.
    if posixpath.dirname(path) == SEAM:
        return SEAM
    return next((folder for folder in DEPTH if folder != SEAM and path.startswith(f"{folder}/")), None)


def resolve(root: Path, source: str, header: str) -> str | None:
    """The file of ours that `source` means by `header`, or None for a library's."""
    beside, *searched = (
        posixpath.normpath(posixpath.join(base, header))
        for base in (posixpath.dirname(source), "src", "include", "")
    )
    for path in (beside, *searched):
        if (root / path).is_file():
            return path
    # A generated header is not in the tree, but its name tells its layer.
    return next((path for path in searched if folder_of(path)), None)


def fault_of_own_header(source: str, target: str) -> str | None:
    here, there = folder_of(source), folder_of(target)
    if here is None or there is None:
        return "which is in no layer"
    if there == here:
        return None
    if DEPTH[there] < DEPTH[here]:
        return f"but {there} is above {here}"
    if DEPTH[there] == DEPTH[here]:
        return f"but {there} is beside {here}"
    if there in BACK_ENDS and source != REGISTRY:
        return f"but only {REGISTRY} may name a back end"
    if there == LIVE and here != "cli":
        return "but only the command may use sound cards"
    return None


def fault_of_library_header(source: str, header: str) -> str | None:
    here = folder_of(source)
    if here == PUBLIC and not STANDARD_HEADER.fullmatch(header):
        return "but public headers may use only the standard library"
    for name, headers, folder in CONFINED:
        if re.match(headers, header) and here != folder:
            return f"but only {folder} may use {name}"
    return None


def sources_in(root: Path) -> list[str]:
    tops = {folder.split("/")[0] for folder in DEPTH}
    files = (file for top in tops for file in (root / top).rglob("*") if file.suffix in SUFFIXES)
    return sorted(file.relative_to(root).as_posix() for file in files)


def violations(root: Path) -> Iterator[str]:
    """One line for each include, or file, that breaks the layering."""
    for source in sources_in(root):
        if folder_of(source) is None:
            yield f"{source}: its folder is in no layer"
            continue
        for number, line in enumerate((root / source).read_text(encoding="utf-8").splitlines(), start=1):
            if match := INCLUDE.match(line):
                header = match[1]
                target = resolve(root, source, header)
                fault = (
                    fault_of_own_header(source, target) if target else fault_of_library_header(source, header)
                )
                if fault:
                    yield f"{source}:{number}: includes {header}, {fault}"
