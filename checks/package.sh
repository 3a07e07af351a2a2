#!/usr/bin/env bash
# Installs the package as users do, from a tarball and from a git URL, and uses it from a strict TypeScript project.
set -euo pipefail
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

tarball=$work/$(npm pack --silent --pack-destination "$work" | tail -n 1)
if tar --list --file "$tarball" | grep -Ev '^package/(dist/.*\.(js|d\.ts|css|html)|docs/.*|examples/.*|[A-Z]+(\.md)?|package\.json)$'; then
  echo "the package holds the stray files above" >&2
  exit 1
fi

for source in "$tarball" "git+file://$root#$(git rev-parse HEAD)"; do
  project=$(mktemp -d -p "$work")
  cp checks/package/* "$project"
  cd "$project"
  echo '{ "type": "module", "private": true }' >package.json
  npm install --silent --no-audit --no-fund "$source"
  # The project has no types of Node's, and the package's own declarations are checked too.
  "$root/node_modules/.bin/tsc" --project tsconfig.json
  "$root/node_modules/.bin/tsc" --project tsconfig.json --noEmit --module esnext --moduleResolution bundler
  npx equienergy lab --out site >/dev/null
  test -s site/index.html

  # What only figures, exports, studies and target files need must not be loaded by the main job.
  rm -r node_modules/{@observablehq,@resvg,linkedom,h5wasm,hyparquet-writer,jiti,smol-toml}
  node use.js
  rm -r node_modules/{papaparse,ml-matrix}
  npx equienergy sample potts --q 3 --n 300 --beta 2.8 --sampler multicanonical --seed 1 --threads 2 >/dev/null
  npx equienergy --help >/dev/null
  cd "$root"
  echo "ok: ${source%%:*}"
done
