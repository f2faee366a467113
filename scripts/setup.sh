# shellcheck shell=bash
# What ./run, ./test and .ci/run share: installing packages and building. Source it.
# All of its messages go to standard error, so that standard output holds only results.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
cache=${XDG_CACHE_HOME:-${HOME:-$root}/.cache}/surefoot

# Debian's and Ubuntu's names. With COMMAND=PACKAGE, any such command on the PATH will do.
build_packages=(
  'g++=g++' cmake=cmake ninja=ninja-build pkg-config=pkg-config
  libcli11-dev libdraco-dev libfmt-dev libglm-dev libgtest-dev libmeshoptimizer-dev libstb-dev
  libpugixml-dev librecast-dev libsodium-dev libtinygltf-dev libunistring-dev libzstd-dev
  nlohmann-json3-dev zlib1g-dev
)
# shellcheck disable=SC2034  # For ./run and ./test.
window_packages=(
  libsdl2-dev libsdl2-ttf-dev libimgui-dev libgl-dev libgl1-mesa-dri libglx-mesa0 fonts-dejavu-core
)
# The tests drive real windows on a display of their own.
# shellcheck disable=SC2034
window_test_packages=(Xvfb=xvfb xdotool=xdotool)
peer_packages=(libbox2d-dev libbullet-dev)

say() { printf '%s\n' "$*" >&2; }

has() { command -v "$1" >/dev/null; }

# Prints those of the packages that are not installed. Without dpkg, every library counts as missing.
missing_packages() {
  local entry
  for entry; do
    if [[ $entry == *=* ]]; then
      has "${entry%=*}" || echo "${entry#*=}"
    elif [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$entry" 2>/dev/null) != installed* ]]; then
      echo "$entry"
    fi
  done
}

# Installs those of the packages that are missing. Where there is no apt, it lists them instead.
install_packages() {
  local missing as_root=()
  read -rd '' -a missing <<<"$(missing_packages "$@")" || true
  ((${#missing[@]})) || return 0
  if ! has apt-get || ! has dpkg-query; then
    say "This is not Debian or Ubuntu. Going on in the hope that you have your system's"
    say "equivalents of: ${missing[*]}"
    return 0
  fi
  if (($(id -u) != 0)); then
    if ! has sudo; then
      say "There is no sudo. As root, run: apt-get install ${missing[*]}"
      return 1
    fi
    as_root=(sudo)
  fi
  say "Installing missing packages: ${missing[*]}"
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120)
  local install=("${apt[@]}" install -y --no-install-recommends "${missing[@]}")
  # A fresh machine has no package lists, and old lists name files that are gone.
  if apt-get install --simulate "${missing[@]}" &>/dev/null && "${install[@]}" >&2; then
    return 0
  fi
  "${apt[@]}" update >&2 || say "Some package lists could not be updated."
  "${install[@]}" >&2 && return 0
  say "Could not install: ${missing[*]}"
  return 1
}

# configure FOLDER [KEY=VALUE...]: makes FOLDER an optimised build, unless it is set up that way.
# It is a unity build, which halves a first build; for quick rebuilds use the presets.
# With SUREFOOT_WERROR=ON in the environment, the compiler's warnings are errors.
configure() {
  local folder=$root/$1 settings=(CMAKE_BUILD_TYPE=Release "CMAKE_UNITY_BUILD=${batched:-ON}" "${@:2}") first=()
  local saved=$folder/CMakeCache.txt
  if [[ -n ${SUREFOOT_WERROR:-} ]]; then settings+=("SUREFOOT_WERROR=$SUREFOOT_WERROR"); fi
  drop_stale_cache "$folder" "$root"
  if [[ ! -f $saved ]]; then
    if has ninja; then first+=(-G Ninja); fi
    if has ccache; then first+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
  elif [[ -f $folder/build.ninja || -f $folder/Makefile ]] && has_settings "$saved" "${settings[@]}"; then
    return 0
  fi
  cmake -S "$root" -B "$folder" "${first[@]}" "${settings[@]/#/-D}" >&2
}

# drop_stale_cache BUILD_FOLDER SOURCE_FOLDER: CMake refuses a build folder whose sources have moved.
drop_stale_cache() {
  if [[ -f $1/CMakeCache.txt ]] && ! grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$2" "$1/CMakeCache.txt"; then
    rm -rf "$1"/{CMakeCache.txt,CMakeFiles,build.ninja}
  fi
}

# has_settings CMAKE_CACHE KEY=VALUE...
has_settings() {
  local setting
  for setting in "${@:2}"; do
    [[ $(sed -n "s/^${setting%%=*}:[A-Z]*=//p" "$1") == "${setting#*=}" ]] || return 1
  done
}

cores() { getconf _NPROCESSORS_ONLN; }

# build FOLDER TARGET
build() {
  cmake --build "$root/$1" --target "$2" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(cores)}" >&2
}

# install_from_conda PREFIX PACKAGE FILE [PACKAGE...]: installs from conda-forge, unless PREFIX has FILE.
install_from_conda() {
  local tool
  [[ -e $1/$3 ]] && return 0
  for tool in micromamba mamba conda; do
    has "$tool" || continue
    say "Installing $2 with $tool into $1"
    rm -rf "$1"
    "$tool" create -q -y -p "$1" --override-channels -c conda-forge "$2" "${@:4}" >&2 && return 0
  done
  return 1
}

# Prints the folder that Jolt is in, after installing it if need be.
install_jolt() {
  local prefix=${SUREFOOT_JOLT:-$cache/jolt}
  [[ -n ${SUREFOOT_JOLT:-} ]] ||
    install_from_conda "$prefix" 'jolt-physics>=5.5' lib/cmake/Jolt/JoltConfig.cmake || return 1
  [[ -d $prefix/include/Jolt ]] && echo "$prefix"
}

# The same for Embree 4, which Debian 12 lacks.
install_embree() {
  local prefix=${SUREFOOT_EMBREE:-$cache/embree}
  [[ -n ${SUREFOOT_EMBREE:-} ]] ||
    install_from_conda "$prefix" 'embree>=4,<5' lib/libembree4.so || return 1
  [[ -d $prefix/include/embree4 ]] && echo "$prefix"
}

# Sets up build-bench/ with as many of the benchmark's peers as can be had.
configure_bench() {
  local jolt embree
  install_packages "${peer_packages[@]}" || say "Going on without those peers."
  jolt=$(install_jolt) || say "Going on without Jolt: it needs micromamba, mamba or conda, or SUREFOOT_JOLT."
  embree=$(install_embree) || say "Going on without Embree: it needs the same, or SUREFOOT_EMBREE."
  # SUREFOOT_MISSING_PEERS makes CMake run again when a peer has been installed since the last time.
  configure build-bench SUREFOOT_BENCH=ON "Jolt_ROOT=$jolt" "embree_ROOT=$embree" \
    "SUREFOOT_MISSING_PEERS=$(missing_packages "${peer_packages[@]}" | xargs)"
}

# Installs what building needs.
install_build_packages() { install_packages "${build_packages[@]}"; }

# Installs Node, and the tools of bindings/js/ unless they are newer than its lock file.
install_web_packages() {
  install_packages node=nodejs npm=npm
  [[ $root/bindings/js/node_modules/.package-lock.json -nt $root/bindings/js/package-lock.json ]] ||
    (cd "$root/bindings/js" && npm ci --ignore-scripts --no-audit --no-fund --no-dry-run >&2)
}

# Builds a target, or all, in build/ with every option on.
build_in_full() {
  install_build_packages
  install_packages "${window_packages[@]}"
  configure build SUREFOOT_TESTS=ON SUREFOOT_WINDOWS=ON
  build build "${1:-all}"
}

# build_for_windows TARGET [KEY=VALUE...]: cross-compiles a target with MinGW, in build-windows/.
# A DLL from it needs only Windows' own. MinGW has none of the loaders' libraries, nor Recast.
build_for_windows() {
  local compiler=x86_64-w64-mingw32-g++-posix
  install_packages "$compiler=g++-mingw-w64-x86-64-posix" cmake=cmake ninja=ninja-build &&
    configure build-windows CMAKE_SYSTEM_NAME=Windows CMAKE_SYSTEM_PROCESSOR=AMD64 \
      "CMAKE_CXX_COMPILER=$(command -v "$compiler")" CMAKE_{SHARED,MODULE,EXE}_LINKER_FLAGS='-static -s' \
      SUREFOOT_{LOADERS,APPS,NAV_BUILDER,WINDOWS,TESTS,INSTALL}=OFF "${@:2}" &&
    build build-windows "$1"
}

# Makes a .deb and a .tar.gz, and prints the folder that they are in.
make_packages() {
  build_in_full surefoot_installed
  install_packages dpkg-dev file=file
  rm -rf "$root/build/packages"
  cpack --config "$root/build/CPackConfig.cmake" >&2
  echo "$root/build/packages"
}
