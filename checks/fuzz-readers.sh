#!/usr/bin/env bash
# Feeds every reader damaged, senseless and bloated files, under caps on time and memory.
set -euo pipefail
node --max-old-space-size=512 checks/fuzz-readers.js
node checks/reader-growth.js
