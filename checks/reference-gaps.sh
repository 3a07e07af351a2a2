#!/usr/bin/env bash
# The rows of the reference file that are too slow for the tests: gaps to N = 1000, the bound to N = 100,000.
set -euo pipefail
node checks/reference-gaps.js
