#!/usr/bin/env bash
# Types into a Helix that has the set-up we ship, and reads its screen. Needs hx, tmux and shaderd on PATH.
set -euo pipefail
cd "$(dirname "$0")/.."

home=$(mktemp -d)
cp -r editors/helix examples "$home"
export XDG_CONFIG_HOME=$home XDG_CACHE_HOME=$home LC_ALL=C.UTF-8

terminal() { tmux -f /dev/null -S "$home/tmux" "$@"; }
trap 'terminal kill-server; rm -rf "$home"' EXIT

# tmux takes a final `;` for its own, unless it is escaped.
type_in() { terminal send-keys -l "$1"; }
command_line() { type_in "$1" && terminal send-keys Enter; }

# Waits until a line of the screen matches a pattern.
expect() {
  local deadline=$((SECONDS + 60))
  until grep -Eq "$2" <(terminal capture-pane -p); do
    if ((SECONDS > deadline)); then
      terminal capture-pane -p
      echo "FAILED  $1"
      exit 1
    fi
    sleep 0.1
  done
  echo "ok      $1"
}

terminal new-session -d -x 160 -y 70 -c "$home/examples" hx blur.wgsl
expect 'shows a folded hint' 'const PADDED.*= 22u'

command_line '/weight\(x'
type_in 'b'
type_in 'gd'
expect 'jumps to a definition' " $(grep -n 'fn weight' examples/blur.wgsl | cut -d: -f1):[0-9]+ *$"

command_line '/workgroupBarrier'
type_in 'olet across = size.'
expect 'completes a swizzle' ' y +(field|property)'

type_in 'x + TILES\;'
terminal send-keys Escape
expect 'leaves insert mode' '^ NOR '
type_in ']D'
expect 'shows a diagnostic' 'did you mean `TILE`'

printf 'export const code = /* wgsl */ `\nconst ONE = missing;\n`;\n' > "$home/examples/sky.ts"
command_line ':open sky.ts'
expect 'checks a template' '●.*const ONE = missing'
