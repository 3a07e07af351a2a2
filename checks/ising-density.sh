#!/usr/bin/env bash
# Compares Wang–Landau with the exact density of states of the square Ising lattice.
set -euo pipefail
data="${EQUIENERGY_DATA:-../shared/data}"
if [[ ! -d $data/ising ]]; then
  echo "skipped: no public data in $data (set EQUIENERGY_DATA)"
  exit 0
fi
node checks/ising-density.js "$data"
