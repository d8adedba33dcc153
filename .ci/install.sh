#!/usr/bin/env bash
# install.sh packages|git
# Installs shaderd outside the checkout, from its packaged crates or its last commit. It must check a shader and serve
# an editor. The build is unoptimised, and shares the compiled dependencies of the tests.
set -euo pipefail
cd "$(dirname "$0")/.."

target=${CARGO_TARGET_DIR:-$PWD/target}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

if [ "$1" = git ]; then
  source=(--git "file://$PWD" --rev "$(git rev-parse HEAD)" shaderd)
else
  cargo package --quiet --locked --workspace --no-verify --allow-dirty --target-dir "$scratch"
  for crate in "$scratch"/package/*.crate; do tar -xzf "$crate" -C "$scratch"; done
  source=(--path "$scratch"/shaderd-[0-9]*)
  # The packages stand in for the registry's.
  for library in "$scratch"/shaderd-[a-z]*; do
    name=$(basename "$library")
    source+=(--config "patch.crates-io.${name%-[0-9]*}.path='$library'")
  done
fi

cd "$scratch"
cargo install --quiet --locked --debug --root . --target-dir "$target" "${source[@]}"

echo 'const A = 1;' > valid.wgsl
bin/shaderd check valid.wgsl --target spirv
echo 'const A = missing;' > invalid.wgsl
(bin/shaderd check invalid.wgsl || [ $? = 1 ]) | grep 'unresolved-name'

send() { printf 'Content-Length: %d\r\n\r\n%s' "${#1}" "$1"; }
coproc bin/shaderd
{
  send '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}'
  send '{"jsonrpc":"2.0","method":"initialized","params":{}}'
  send '{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":
    {"uri":"untitled:a","languageId":"wgsl","version":1,"text":"const A = missing;"}}}'
} >&"${COPROC[1]}"
until [[ ${reply-} == *unresolved-name* ]]; do read -r -t 60 -d '}' reply <&"${COPROC[0]}"; done
send '{"jsonrpc":"2.0","method":"exit"}' >&"${COPROC[1]}"
echo 'The installed server reports the error too.'
