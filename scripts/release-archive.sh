#!/usr/bin/env bash
# Builds dist/skills-VERSION-TARGET.tar.gz, with the binary, the man pages and the completions.
# Usage: scripts/release-archive.sh [TARGET]
set -euo pipefail
cd "$(dirname "$0")/.."

target=${1:-$(rustc --print host-tuple)}
version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)
name=skills-$version-$target
binary=skills
case $target in
# A static binary runs on any distribution, and starts sooner.
*-linux-*) export RUSTFLAGS="${RUSTFLAGS:-} -C target-feature=+crt-static" ;;
*-windows-*) binary=skills.exe ;;
esac
cargo build --release --locked --target "$target"

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$stage/$name" dist
cp -R "${CARGO_TARGET_DIR:-target}/$target/release/$binary" README.md LICENSE docs man completions "$stage/$name"
tar -czf "dist/$name.tar.gz" -C "$stage" "$name"
echo "dist/$name.tar.gz"
