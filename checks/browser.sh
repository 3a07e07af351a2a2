#!/usr/bin/env bash
# Drives the lab, a report and a user's Vite page in Chromium.
set -euo pipefail
if [[ -z ${CHROMIUM:-} ]] && ! command -v chromium >/dev/null; then
  if [[ $EUID -ne 0 ]] || ! command -v apt-get >/dev/null; then
    echo "chromium is not on the PATH: install it, or set CHROMIUM to a browser" >&2
    exit 1
  fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core >/dev/null
fi
node --test-reporter=spec checks/browser/all.js
