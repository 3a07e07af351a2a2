#!/usr/bin/env bash
# Runs `mixing --matrix` on public transition matrices, against dense linear algebra.
set -euo pipefail
source checks/support/public-data.sh
require_data formats
node checks/matrix-data.js "$data/formats"
