#!/usr/bin/env bash
# Kills a run of every sampler with SIGKILL at random moments, resumes it, and compares it with an unbroken run.
set -euo pipefail
node checks/kill-and-resume.js
