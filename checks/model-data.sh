#!/usr/bin/env bash
# Reads public graph, QUBO and knapsack files, and compares exact sums with published values.
set -euo pipefail
data="${EQUIENERGY_DATA:-../shared/data}"
if [[ ! -d $data/knapsack ]]; then
  echo "skipped: no public data in $data (set EQUIENERGY_DATA)"
  exit 0
fi
node checks/model-data.js "$data"
