#!/bin/sh
# Builds the page as a static site in a new or empty folder: `build-site.sh [FOLDER]`, by default
# `target/web`. It needs `rustup target add wasm32-unknown-unknown`.
set -eu
top=$(cd "$(dirname "$0")/../.." && pwd)
target=${CARGO_TARGET_DIR:-$top/target}
site=${1:-$target/web}

if [ $# -eq 0 ]; then
    rm -rf "$site"
elif [ -n "$(ls -A "$site" 2>/dev/null)" ]; then
    echo "$site is not empty. Name a new folder." >&2
    exit 2
fi

RUSTFLAGS="-C target-feature=+simd128" cargo build --manifest-path "$top/Cargo.toml" --locked \
    -p relayc-wasm --profile site --target wasm32-unknown-unknown --target-dir "$target"

mkdir -p "$site"
cp -R "$top/crates/server/page/." "$site"
cp "$target/wasm32-unknown-unknown/site/relayc_wasm.wasm" "$site/relayc.wasm"
cd "$site"
sed 's/name="relayc-host" content="server"/name="relayc-host" content="browser"/' \
    "$top/crates/server/page/index.html" >index.html

# A browser fetches a new release only if the service worker's own bytes have changed.
files=$(find . -type f ! -name offline.js ! -name index.html | LC_ALL=C sort | tr '\n' ' ')
release=$(cat index.html $files | cksum | cut -d ' ' -f 1)
sed -e "s|^const RELEASE = \"\"|const RELEASE = \"$release\"|" \
    -e "s|^const FILES = \"\"|const FILES = \"$files./\"|" "$top/crates/server/page/offline.js" >offline.js
echo "The site is in $site."
