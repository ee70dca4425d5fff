#!/bin/sh
# Type-checks the workspace for Windows and macOS, and the core for WebAssembly, with the toolchain on PATH. That needs the
# standard library of each target, but no linker for it. `--list` prints the targets instead.
set -eu
cd "$(dirname "$0")/.."
targets="x86_64-pc-windows-msvc aarch64-apple-darwin"

if [ "${1-}" = --list ]; then
    echo "$targets wasm32-unknown-unknown"
else
    cargo check --workspace --locked $(printf -- '--target %s ' $targets) "$@"
    cargo check -p relayc-core --no-default-features --locked --target wasm32-unknown-unknown "$@"
fi
