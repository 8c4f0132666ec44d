#!/usr/bin/env bash
# Lints and type-checks the adapter, and runs a task through Harbor on Podman. Needs root, uv and Python 3.12.
set -euo pipefail
cd "$(dirname "$0")"
repository=$(cd ../.. && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

uv venv --quiet "$work/python"
unset UV_PYTHON
uv pip install --quiet --python "$work/python" --requirements pyproject.toml --extra check --constraints constraints.txt
export PATH=$work/python/bin:$PATH
ruff check --no-cache
ruff format --no-cache --check
"$repository/node_modules/.bin/pyright" --pythonpath "$work/python/bin/python"

# The trial has no network, so its tarball holds the dependencies too.
mkdir "$work/package"
cp -r "$repository"/{package.json,dist,templates} "$work/package"
(
  cd "$work/package"
  npm pkg delete devDependencies scripts
  npm pkg set --json bundleDependencies=true
  npm install --silent --no-audit
  mv "$(npm pack --silent)" ../tongs.tgz
)
TONGS_PACKAGE=$work/tongs.tgz unshare --net sh -c 'ip link set lo up && node --test trial.check.mjs'
