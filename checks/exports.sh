#!/usr/bin/env bash
# Opens exported runs and studies in ArviZ, pyarrow and pandas, and compares what they compute with our figures.
# Then follows the Potts tutorial, whose last step needs pandas too.
# EQUIENERGY_PYTHON may name a Python that has these, h5netcdf and netCDF4; else they come from conda-forge.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
python=${EQUIENERGY_PYTHON:-$work/python/bin/python}
if [[ -z ${EQUIENERGY_PYTHON:-} ]]; then
  if ! command -v micromamba >/dev/null; then
    echo "skipped: the check of exports needs micromamba, or EQUIENERGY_PYTHON"
    exit 0
  fi
  micromamba create --yes --quiet --prefix "$work/python" --override-channels --channel conda-forge \
    python=3.12 arviz pyarrow h5netcdf h5py netcdf4 pandas >/dev/null
fi
node checks/exports.js "$work"
"$python" checks/exports.py "$work"
node checks/exports.tutorial.js "$work" "$python"
