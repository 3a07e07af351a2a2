#!/usr/bin/env bash
# Runs `mixing --matrix` on public transition matrices, against dense linear algebra.
set -euo pipefail
data="${EQUIENERGY_DATA:-../shared/data}/formats"
if [[ ! -d $data ]]; then
  echo "skipped: no public data in $data (set EQUIENERGY_DATA)"
  exit 0
fi
node checks/matrix-data.js "$data"
