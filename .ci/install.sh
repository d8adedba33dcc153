#!/usr/bin/env bash
# install.sh CACHE
# Installs shaderd outside the checkout, from its packaged crates. It must check a shader and serve an editor. The build
# is unoptimised, and shares the compiled dependencies of the tests.
set -euo pipefail
cd "$(dirname "$0")/.."

target=${CARGO_TARGET_DIR:-$PWD/target}
# Always the same path, or each run would leave another build in the target folder.
scratch=$1/install
rm -rf "$scratch"
cargo package --quiet --locked --workspace --exclude shaderd-gpu --exclude shaderd-fuzz \
  --no-verify --allow-dirty --target-dir "$scratch"

cd "$scratch"
# With the archive's own times, Cargo would take the last run's build for fresh.
for crate in package/*.crate; do tar -xzmf "$crate"; done
patches=()
for library in shaderd-[a-z]*; do
  cmp "$library/LICENSE-MIT" "$OLDPWD/LICENSE-MIT"
  cmp "$library/LICENSE-APACHE" "$OLDPWD/LICENSE-APACHE"
  patches+=(--config "patch.crates-io.${library%-[0-9]*}.path='$PWD/$library'")
done
cargo install --quiet --locked --debug --root . --target-dir "$target" --path shaderd-[0-9]* "${patches[@]}"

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
