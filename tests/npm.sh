#!/usr/bin/env bash
# Packs BINARY for npm, installs the tarballs outside the checkout, and uses them. Usage: tests/npm.sh BINARY
set -euo pipefail
top=$(cd "$(dirname "$0")/.." && pwd)
binary=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

expect() {
    [[ $2 == *"$1"* ]] || { echo "error: expected '$1', and got '$2'" >&2 && exit 1; }
}

target=$(rustc --print host-tuple)
export HOME=$scratch/home npm_config_offline=true npm_config_update_notifier=false
export npm_config_audit=false npm_config_fund=false
launcher=$(node "$top/scripts/npm/pack.js" "$scratch")
system=$(node "$top/scripts/npm/pack.js" "$scratch" "$target" "$binary")
cp -R "$top/examples/project" "$scratch/project"
cd "$scratch/project"

expect "$("$binary" --version)" "$(npx --yes --package "$launcher" --package "$system" skills --version)"

echo '{}' >package.json
npm install --silent --ignore-scripts "$launcher"
expect "no binary of skills" "$(npx --no skills list 2>&1 || true)"
npm install --silent --ignore-scripts "$system"
expect "work log for swingai" "$(npx --no skills expand wh swingai)"
expect "<name>changelog</name>" "$(npx --no skills prompt-block)"
npx --no skills validate

skills=node_modules/.bin/skills
expect "rdoc" "$(echo a.rb | $skills match-path --stdin)"
expect "nope" "$($skills expand nope 2>&1 >/dev/null || true)"
expect "status 2" "$($skills --nope 2>/dev/null || echo "status $?")"

# `mcp` runs until its input ends, so here only the signal can end it.
mkfifo "$scratch/input" "$scratch/output"
$skills mcp <"$scratch/input" >"$scratch/output" &
server=$!
exec 3>"$scratch/input" 4<"$scratch/output"
echo '{"jsonrpc": "2.0", "id": 1, "method": "ping"}' >&3
read -r -t 30 <&4
kill -TERM $server
status=0
wait $server || status=$?
expect 143 "$status"
# The output ends only once the binary has gone too.
timeout 30 cat <&4
