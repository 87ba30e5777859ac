# shellcheck shell=bash disable=SC2154
# Makes the HiveOS archive. Needs common.sh and conda.sh.

hiveos_home=/hive/miners/custom/sluice
hiveos_glibc=2.31

# The last toolkit that has Pascal. It also runs on older drivers than CUDA 13 does.
hiveos_cuda=12.9

# Usage: bundle_libraries PROGRAM DIRECTORY
# Copies into DIRECTORY each of conda-forge's libraries that PROGRAM loads, and their licences.
bundle_libraries() {
  # conda writes its directory into the libraries, as the place of their certificates and settings.
  # These are the same packages again, told of the directory that they will have on a rig.
  local relocated=$root/build/conda/hiveos library
  local -a packages
  mapfile -t packages < <(jq -r '"\(.name)=\(.version)=\(.build)"' "$toolchain"/conda-meta/*.json)
  rm -rf "$relocated"
  conda_install "$relocated" --relocate-prefix "$hiveos_home" "${packages[@]}"

  mkdir -p "$2"/{lib,licences}
  for library in $(ldd "$1" | awk -v from="$toolchain/" 'index($0, from) { print $1 }'); do
    strip --strip-debug -o "$2/lib/$library" "$relocated/lib/$library"
    copy_licence "lib/$library" "$2/licences"
  done
  cp /usr/share/common-licenses/GPL-3 "$2/licences" # GCC's texts are only exceptions to it.
  # These are compiled into the program.
  copy_licence lib/libstdc++.so.6 "$2/licences"
  copy_licence targets/x86_64-linux/lib/libcudart_static.a "$2/licences"
  copy_licence targets/x86_64-linux/include/thrust/version.h "$2/licences"
}

# Usage: copy_licence FILE_OF_THE_TOOLCHAIN DIRECTORY
copy_licence() {
  local package licence
  IFS=$'\t' read -r package licence < <(jq -r --arg file "$1" \
    'select(.files | index($file)) | [.extracted_package_dir, .license] | @tsv' \
    "$toolchain"/conda-meta/*.json)
  # Most keep it in info/, and GCC's libraries in share/.
  cp -rT "$package"/*/licenses "$2/${package##*/}"
  echo "${1##*/}: $licence; conda-forge's package ${package##*/}" >>"$2/INDEX"
}

# Fails unless the directory's programs and libraries can do with an old glibc and each other.
check_portable() {
  local files=("$1/sluice" "$1"/lib/*) newest library
  newest=$(objdump --dynamic-syms "${files[@]}" | grep -oP 'GLIBC_\K[0-9.]+' | sort -V | tail -1)
  is_at_least "$hiveos_glibc" "$newest" || fail "The archive needs glibc $newest."

  for library in $(patchelf --print-needed "${files[@]}"); do
    [[ -e $1/lib/$library || $library =~ ^(ld-linux|lib(c|dl|m|pthread|resolv|rt)\.so) ]] ||
      fail "The archive lacks $library."
  done
  if grep -rlF "$root/build" "$1" >&2; then fail "Those files name the build directory."; fi
  log_message "The HiveOS archive needs glibc $newest and the driver."
}

# Usage: package_hiveos OUTPUT_DIRECTORY [CMAKE_OPTION]...
package_hiveos() {
  install_packages binutils jq patchelf
  select_conda_toolchain "$hiveos_cuda"
  build build/package/hiveos sluice "${toolchain_options[@]}" "${@:2}"

  local built=$root/build/package/hiveos version
  local stage=$built/stage/sluice
  version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$built/CMakeCache.txt")
  rm -rf "$stage"
  bundle_libraries "$built/sluice" "$stage"
  cp "$root"/packaging/hiveos/* "$root/LICENSE" "$stage"
  echo "CUSTOM_VERSION=$version" >>"$stage/h-manifest.conf"
  strip -o "$stage/sluice" "$built/sluice"
  # Not a RUNPATH, which LD_LIBRARY_PATH would override with the rig's older libraries.
  patchelf --force-rpath --set-rpath "\$ORIGIN/lib" "$stage/sluice"

  # Where the bundled libcurl looks for whom to trust.
  mkdir "$stage/ssl"
  ln -s /etc/ssl/certs/ca-certificates.crt "$stage/ssl/cacert.pem"

  check_portable "$stage"
  tar --create --gzip --owner=0 --group=0 --file "$1/sluice-$version.tar.gz" -C "$stage/.." sluice
}
