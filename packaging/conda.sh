# shellcheck shell=bash
# Builds with conda-forge's compilers and libraries in place of this machine's. Needs common.sh.

conda_libraries=('libcurl>=7.87' openssl=3 jansson)

# Usage: conda_install DIRECTORY [OPTION]... PACKAGE...
conda_install() {
  command -v micromamba >/dev/null || fail "This needs micromamba, which installs conda-forge's
compilers into the build directory. It is one program, and needs no root or set-up: get it as the mamba
project's manual says under \"Micromamba Installation\", and put it on your PATH."
  [[ ! -e $1/complete || $(<"$1/complete") != "$*" ]] || return 0
  log_message "Installing from conda-forge into $1"
  rm -rf "$1"
  micromamba create --quiet --yes --override-channels --channel conda-forge --prefix "$@" >&2
  echo "$*" >"$1/complete"
}

# Usage: select_conda_toolchain CUDA_VERSION
# Its GCC 13 is the oldest that builds sluice, and the newest that CUDA 12.4 accepts.
# Sets `toolchain` to its directory, CUDACXX to its nvcc, and `toolchain_options` for CMake.
select_conda_toolchain() {
  # shellcheck disable=SC2154
  toolchain=$root/build/conda/cuda-$1
  conda_install "$toolchain" "cuda-version=$1" cuda-nvcc cuda-cuobjdump gxx_linux-64=13 \
    sysroot_linux-64=2.28 pkg-config "${conda_libraries[@]}"
  install_packages ninja-build

  local compiler=$toolchain/bin/x86_64-conda-linux-gnu-g++
  export CUDACXX=$toolchain/bin/nvcc
  # shellcheck disable=SC2034
  toolchain_options=("-DCMAKE_CXX_COMPILER=$compiler" "-DCMAKE_CUDA_HOST_COMPILER=$compiler"
    "-DCMAKE_PREFIX_PATH=$toolchain;$toolchain/targets/x86_64-linux")
}
