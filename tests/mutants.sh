#!/bin/sh
# Plants about 100 faults in the simulator and the grader, one at a time, and lists those that no
# test notices. It needs cargo-mutants and cargo-nextest. The argument picks another sample.
set -eu
cd "$(dirname "$0")/.."
export CARGO_PROFILE_DEV_OPT_LEVEL=1 CARGO_PROFILE_DEV_DEBUG=false
mutants="cargo mutants -p relayc-sim -p relayc-grade --output target"
shards=$(($($mutants --list | wc -l) / 100))
try="$mutants --shard ${1:-0}/$shards --sharding round-robin --test-tool nextest --timeout 240"

# Their own tests are quick. Only what gets past those goes on to the end-to-end tests.
$try --test-package relayc-sim,relayc-grade -- --max-fail 1:immediate && exit
missed=$(sed 's/[][\\.*+?(){}|^$]/\\&/g' target/mutants.out/missed.txt | paste -sd '|')
$mutants --re "^($missed)\$" --test-tool nextest --timeout 600 --test-package relayc-tests \
    -- --max-fail 1:immediate
