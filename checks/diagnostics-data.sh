#!/usr/bin/env bash
# Compares `diagnose` with R's posterior package on public CmdStan output.
set -euo pipefail
data="${EQUIENERGY_DATA:-../shared/data}/diagnostics"
if [[ ! -d $data ]]; then
  echo "skipped: no public data in $data (set EQUIENERGY_DATA)"
  exit 0
fi
node checks/diagnostics-data.js "$data"
