# shellcheck shell=bash
# Set-up shared by the other scripts. All its output goes to stderr, which leaves stdout to sluice.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Older versions cannot parse the CUDA toolkit's headers.
# shellcheck disable=SC2034
llvm=22

# CMake's options for a build under sanitizers.
# shellcheck disable=SC2034
sanitized=(-DSLUICE_KERNELS=OFF -DCMAKE_BUILD_TYPE=Debug
  "-DCMAKE_CXX_FLAGS_DEBUG=-g1 -D_GLIBCXX_ASSERTIONS")

log_message() { printf '%s\n' "$*" >&2; }

fail() {
  log_message "$*"
  exit 1
}

# Usage: is_at_least VERSION MINIMUM
is_at_least() { printf '%s\n' "$2" "$1" | sort --version-sort --check=quiet; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

# Installs those of the named Debian or Ubuntu packages that are missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    log_message "This is not Debian or Ubuntu, so install your system's equivalents of: $*"
    return
  fi
  local package missing=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  log_message "Installing missing packages: ${missing[*]}"
  ((EUID == 0)) || command -v sudo >/dev/null ||
    fail "Run this as root first: apt-get install ${missing[*]}"
  as_root apt-get update -qq >&2 || log_message "Some package lists could not be updated."
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

fail_without_cuda() {
  local system=debian12
  if grep -qs '^ID=ubuntu' /etc/os-release; then system=ubuntu2404; fi
  fail "$1
sluice needs the CUDA toolkit, 12.4 or later. It needs no GPU or driver to build. To get the toolkit:

  wget https://developer.download.nvidia.com/compute/cuda/repos/$system/x86_64/cuda-keyring_1.1-1_all.deb
  sudo dpkg -i cuda-keyring_1.1-1_all.deb
  sudo apt-get update
  sudo apt-get install cuda-toolkit-13-0

For a GPU older than Turing (GTX 16 and RTX 20), take cuda-toolkit-12-9 instead.
If you have a toolkit elsewhere, set CUDACXX to the path of its nvcc."
}

# Sets CUDACXX to the first nvcc that is new enough.
find_cuda() {
  local nvcc release problem="No nvcc was found."
  for nvcc in "${CUDACXX:-$(command -v nvcc)}" "${CUDACXX:-/usr/local/cuda/bin/nvcc}"; do
    [[ -x $nvcc ]] || continue
    release=$("$nvcc" --version | sed -n 's/.*release \([0-9.]*\).*/\1/p')
    if is_at_least "$release" 12.4; then
      export CUDACXX=$nvcc
      return
    fi
    problem="$nvcc is CUDA $release."
  done
  fail_without_cuda "$problem"
}

is_packaged() { [[ $(apt-cache policy "$1" 2>/dev/null) =~ Candidate:\ [0-9] ]]; }

# Installs an older GCC for nvcc, unless nvcc accepts one that is already installed.
install_cuda_host_compiler() {
  cmake -P "$root/cuda/host_compiler.cmake" &>/dev/null && return
  as_root apt-get update -qq >&2 || log_message "Some package lists could not be updated."
  local version
  for version in 12 13 14 15; do
    is_packaged "g++-$version" || continue
    install_packages "g++-$version"
    return
  done
}

prepare_machine() {
  find_cuda
  command -v cmake >/dev/null || fail "sluice needs CMake 4.4 or later."
  install_packages ninja-build pkg-config catch2 libcurl4-openssl-dev libjansson-dev libssl-dev
  install_cuda_host_compiler
}

# Usage: get_standard_library_option GCC. Prints the option that gives clang that GCC's libstdc++.
get_standard_library_option() {
  echo "--gcc-install-dir=$(realpath "$(dirname "$("$1" -print-libgcc-file-name)")")"
}

# Usage: build DIRECTORY TARGET [CMAKE_OPTION]...
build() {
  local directory=$root/$1 target=$2
  shift 2
  cmake -S "$root" -B "$directory" -G Ninja --log-level=WARNING "$@" >&2
  cmake --build "$directory" --target "$target" --parallel "$(nproc)" >&2
}

# Usage: run_tests DIRECTORY [CTEST_OPTION]...
run_tests() {
  install_packages bash-completion curl jq mandoc microsocks openssl stunnel4 tinyproxy-bin
  ctest --test-dir "$root/$1" --output-on-failure --no-tests=error --parallel 4 "${@:2}"
}
