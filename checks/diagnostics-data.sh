#!/usr/bin/env bash
# Compares `diagnose` with R's posterior package on public CmdStan output.
set -euo pipefail
source checks/support/public-data.sh
require_data diagnostics
node checks/diagnostics-data.js "$data/diagnostics"
