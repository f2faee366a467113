# shellcheck shell=bash
# Installs the tools for the Python and C# packages, and makes the packages. Source it.

# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

c_library=$root/build/bindings/c/libsurefoot_c.so

build_c_library() {
  install_build_packages
  configure build
  build build surefoot_c
}

has_conda() { has micromamba || has mamba || has conda; }

can_make_wheel() {
  has_conda && return 0
  say "Going on without Python: its tools need micromamba, mamba or conda. Or run: pip wheel $root"
  return 1
}

can_make_nuget() {
  has_conda || has dotnet && return 0
  say "Going on without C#: it needs the .NET 8 SDK, or micromamba, mamba or conda."
  return 1
}

# Sets `python` to one of the same version as python3, with all that builds and checks the wheel.
# Debian 12 has neither nanobind nor scikit-build-core.
install_python() {
  local version prefix
  install_packages python3=python3 patchelf=patchelf
  version=$(python3 -c 'import sys; print(*sys.version_info[:2], sep=".")')
  prefix=$cache/python-$version
  python=$prefix/bin/python
  install_from_conda "$prefix" "python=$version" bin/pytest \
    pip 'nanobind>=2.12,<3' 'scikit-build-core>=0.11' numpy mypy pygame pytest
}

# pip_build COMMAND ARGS...: has pip build the package with the tools that `python` has.
pip_build() {
  local launcher=
  if has ccache; then launcher=ccache; fi
  CXX=c++ CMAKE_CXX_COMPILER_LAUNCHER=$launcher "$python" -m pip "$@" --quiet --no-index --no-deps \
    --no-build-isolation -C "cmake.define.SUREFOOT_WERROR=${SUREFOOT_WERROR:-OFF}" >&2
}

# make_wheel FOLDER: it holds the library in build/, which must have been built.
make_wheel() {
  install_python
  drop_stale_cache "$root/build-wheel" "$root"
  pip_build wheel "$root" --wheel-dir "$1" -C "cmake.define.SUREFOOT_PYTHON_C_LIBRARY=$c_library"
}

# make_venv FOLDER: sets `python` to that of a new virtual environment, which sees the same tools.
make_venv() {
  "$python" -m venv --system-site-packages --without-pip "$1"
  python=$1/bin/python
}

# install_wheel FOLDER: the same, with a new wheel installed.
install_wheel() {
  make_wheel "$1/wheel"
  make_venv "$1"
  "$python" -m pip install --quiet --no-index "$1"/wheel/*.whl >&2
}

# Puts dotnet on the PATH. It is set to leave no server running and to use no network.
install_dotnet() {
  if has_conda; then
    install_from_conda "$cache/dotnet" dotnet-sdk=8 lib/dotnet/sdk
    export DOTNET_ROOT=$cache/dotnet/lib/dotnet
    PATH=$DOTNET_ROOT:$PATH
  fi
  export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 \
    DOTNET_GENERATE_ASPNET_CERTIFICATE=0 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 MSBUILDDISABLENODEREUSE=1
}

# dotnet_build COMMAND ARGS...: with SUREFOOT_WERROR=ON, the SDK's analyzers are its linter.
dotnet_build() {
  local lint=()
  if [[ ${SUREFOOT_WERROR:-} == ON ]]; then
    lint=(-p:TreatWarningsAsErrors=true -p:AnalysisLevel=latest-recommended -p:EnableNETAnalyzers=true)
  fi
  dotnet "$@" --configuration Release --verbosity quiet --disable-build-servers -p:NuGetAudit=false "${lint[@]}" >&2
}

# make_nuget FOLDER: it holds the library in build/, which must have been built, and one for Windows.
make_nuget() {
  local native=$root/build-nuget/native version
  install_dotnet
  install_packages python3=python3 patchelf=patchelf
  build_for_windows surefoot_c
  rm -rf "$native"
  mkdir -p "$native/runtimes/win-x64/native" "$1"
  cp "$root/build-windows/bin/libsurefoot_c.dll" "$native/runtimes/win-x64/native/surefoot_c.dll"
  "$root/scripts/bundle_library.py" "$c_library" \
    "$native/runtimes/linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')/native/libsurefoot_c.so" \
    "$native/licenses"
  cp "$root/LICENSE" "$native/licenses/surefoot.txt"
  cp /usr/share/doc/mingw-w64-common/copyright "$native/licenses/mingw-w64.txt" ||
    say "MinGW's licence is left out."
  version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$root/build/CMakeCache.txt")
  dotnet_build pack "$root/bindings/csharp" --output "$1" --source "$1" \
    --artifacts-path "$root/build-nuget" "-p:Version=$version" "-p:NativeFolder=$native"
}

# build_csharp FOLDER FEED FILE...: makes FOLDER/out/Game from the files and the package in FEED.
build_csharp() {
  install_dotnet
  mkdir -p "$1"
  cp "$root/examples/csharp/Game.csproj" "${@:3}" "$1"
  NUGET_PACKAGES=$2/unpacked dotnet_build build "$1" --source "$2" --output "$1/out"
}
