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
