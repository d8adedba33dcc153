#!/usr/bin/env bash
# Checks the set-ups in editors/ in the editors themselves, which it installs. Usage: .ci/editors.sh SHADERD CACHE
set -euo pipefail
shaderd=$(realpath "$1") cache=$2
cd "$(dirname "$0")/.."
PATH=$(dirname "$shaderd"):$PATH

# Runs a command with a package of conda-forge first on PATH.
with() {
  local prefix=$cache/$1
  printf '\n== %s\n' "${*:2}"
  [ -d "$prefix/bin" ] || micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$1"
  PATH=$prefix/bin:$PATH timeout 600 "${@:2}"
}

if ! hash chromium tmux 2>/dev/null; then
  apt-get update -qq
  apt-get install -qq --no-install-recommends chromium tmux fonts-dejavu-core >/dev/null
fi

with helix .ci/helix.sh
with emacs emacs -Q --batch -l .ci/emacs.el

cd editors/vscode
# The Node that code-server brings serves the extension's tools too.
with code-server npm ci --prefer-offline --no-audit --no-fund
with code-server npm run lint
with code-server npm run package -- --server "$shaderd"
with code-server npm test
