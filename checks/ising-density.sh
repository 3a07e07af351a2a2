#!/usr/bin/env bash
# Compares Wang–Landau with the exact density of states of the square Ising lattice.
set -euo pipefail
source checks/support/public-data.sh
require_data ising
node checks/ising-density.js "$data"
