# shellcheck shell=bash
# What the scripts share: installing what is missing, and building. Sourced, not run.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}
# Where ccache is installed, this lets the packages' builds share its objects.
export CCACHE_BASEDIR=${CCACHE_BASEDIR:-$root}
# And this lets it keep those made with precompiled headers.
export CCACHE_SLOPPINESS=${CCACHE_SLOPPINESS:-pch_defines,time_macros}

say() { printf '== %s\n' "$*" >&2; }

die() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
  exit 2
}

# Prints the comment at the top of the calling script.
usage() { sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"; }

# need_packages PACKAGE... installs those of these Debian packages that are missing.
need_packages() {
  if ! command -v apt-get >/dev/null; then
    say "Only Debian and Ubuntu are set up for you. If what follows fails, install your system's equivalents of: $*"
    return
  fi
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
  for package; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "there is no sudo here; as root, run: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  say "Installing ${missing[*]}"
  # One dead third-party source fails the update, yet rarely holds anything that we need.
  "${apt[@]}" update >&2 || say "Some package lists could not be updated"
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >/dev/null ||
    die "could not install ${missing[*]}; Debian 12 and Ubuntu 24.04 have them all"
}

# need_version NAME FOUND LEAST REMEDY
need_version() {
  [[ -n $2 ]] && printf '%s\n' "$3" "$2" | sort --version-sort --check=quiet && return
  die "$1 $3 or later is needed, but this machine has ${2:-none}; $4"
}

need_build_tools() {
  need_packages g++ cmake ninja-build pkg-config libhwy-dev libsndfile1-dev libflac-dev libcli11-dev \
    nlohmann-json3-dev libfmt-dev opencl-c-headers libisal-dev libmd-dev libjpeg-dev libpng-dev libtiff-dev \
    libcfitsio-dev libpugixml-dev libsoxr-dev libtag1-dev libyaml-cpp-dev portaudio19-dev
  need_version CMake "$(cmake --version 2>/dev/null | sed -n 's/^cmake version //p')" 3.25 \
    "'pip install cmake' gives a recent one"
  need_version g++ "$("${CXX:-g++}" -dumpversion 2>/dev/null)" 12 "install g++-12 and set CXX=g++-12"
  need_version Highway "$(pkg-config --modversion libhwy 2>/dev/null)" 1.0.3 \
    "build and install a recent one, or use Debian 12 or Ubuntu 24.04"
}

need_test_tools() {
  need_build_tools
  need_packages libgtest-dev libgmock-dev ocl-icd-libopencl1 pocl-opencl-icd oclgrind python3-numpy \
    python3-pytest python3-scipy python3-skimage python3-pil python3-tifffile python3-astropy python3-yaml \
    ffmpeg flac jackd2 binutils git man-db locales
}

# Fills .venv, and sets with_module to the options that build the Python package for it.
need_python_tools() {
  local requirements=$root/scripts/lib/requirements.txt venv=$root/.venv
  need_packages python3-dev python3-venv
  if ! cmp --silent "$requirements" "$venv/requirements.txt"; then
    need_version Python "$(python3 -c 'import platform; print(platform.python_version())')" 3.11 \
      "put a recent python3 first on the PATH"
    say "Installing the Python tools in .venv"
    [[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check --requirement "$requirements" >&2
    cp "$requirements" "$venv"
  fi
  # shellcheck disable=SC2034 # The scripts that source this use it.
  with_module=(-DBANDWRIGHT_MODULE=ON -DPython_EXECUTABLE="$venv/bin/python")
}

# configure PRESET [CMAKE_OPTION...]
configure() {
  local preset=$1 cache=$root/build-$1/CMakeCache.txt
  shift
  [[ $preset == default ]] && cache=$root/build/CMakeCache.txt
  # CMake refuses a folder that another generator has set up.
  if [[ -f $cache ]] && ! grep -qx 'CMAKE_GENERATOR:INTERNAL=Ninja' "$cache"; then set -- --fresh "$@"; fi
  cmake -S "$root" --preset "$preset" --log-level=WARNING "$@" >/dev/null
}

# build PRESET [TARGET...] builds those targets, or everything.
build() {
  local preset=$1
  shift
  say "Building ($preset)"
  (cd "$root" && cmake --build --preset "$preset" --parallel "$jobs" --target "${@:-all}" >&2)
}

# Sets launcher to what starts a sanitized program, which crashes on kernels that randomise 32 bits of an address.
find_launcher() {
  launcher=(setarch "$(uname -m)" --addr-no-randomize)
  "${launcher[@]}" true 2>/dev/null || launcher=()
}
