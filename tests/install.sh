#!/bin/sh
# Installs the last commit in two ways, from git and from packages, and tries each relayc outside
# the checkout. Arguments go to `cargo install`: `--debug` is quicker.
set -eu
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export CARGO_TARGET_DIR="$scratch/target"

# Grades a board with the relayc under $1, which has only what is built into it to go by.
try() (
    mkdir "$1/work" && cd "$1/work"
    cp "$checkout/examples/add8.rg" .
    ../bin/relayc check --json add8.rg | grep -q '"verdict":"pass".*"coverage":"proved"'
    ../bin/relayc pack check >/dev/null
    ../bin/relayc explain E0401 | grep -q short
    echo "ok: $1"
)

git clone --quiet "$checkout" clone
cargo install --locked --root from-git --git "file://$scratch/clone" relayc "$@"
(cd clone && cargo package --workspace --locked --no-verify)
rm -rf clone
try from-git

# The packages name each other by version, so Cargo is told where each one is unpacked.
mkdir packages
echo "[patch.crates-io]" >patch.toml
for package in target/package/*.crate; do
    tar -xzf "$package" -C packages
    folder=$(basename "$package" .crate)
    case ${folder%-*} in
    relayc) main=$folder ;;
    relayc-tests) ;;
    *) echo "${folder%-*}.path = '$scratch/packages/$folder'" >>patch.toml ;;
    esac
done
cargo install --root from-packages --config patch.toml --path "packages/$main" "$@"
rm -rf packages
try from-packages
