#!/usr/bin/env bash
# Reads public graph, QUBO and knapsack files, and compares exact sums with published values.
set -euo pipefail
source checks/support/public-data.sh
require_data knapsack
node checks/model-data.js "$data"
