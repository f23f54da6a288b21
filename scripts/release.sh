#!/usr/bin/env bash
# Builds one system's wheel, npm package and archive in dist/. The archive adds the man pages, completions and docs.
# Needs maturin and npm. Usage: scripts/release.sh [TARGET]
set -euo pipefail
cd "$(dirname "$0")/.."

target=${1:-$(rustc --print host-tuple)}
version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)
name=skills-$version-$target
binary=skills
wheel=(--release --target "$target" --out dist)
case $target in
*-linux-*)
    # A static binary runs on any distribution, whatever its C library, and starts sooner.
    export RUSTFLAGS="${RUSTFLAGS:-} -C target-feature=+crt-static"
    wheel+=(--compatibility manylinux2014)
    ;;
*-windows-*)
    # Otherwise it needs VCRUNTIME140.dll, which a new Windows lacks.
    export RUSTFLAGS="${RUSTFLAGS:-} -C target-feature=+crt-static"
    binary=skills.exe
    ;;
esac
maturin build "${wheel[@]}"
built=${CARGO_TARGET_DIR:-target}/$target/release/$binary
node scripts/npm/pack.js dist "$target" "$built"

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$stage/$name"
cp "$built" "$stage/$name"
cp -R README.md CHANGELOG.md LICENSE skills.schema.json docs man completions "$stage/$name"
if [[ $binary == *.exe ]]; then
    archive=$name.zip
    python -m zipfile -c "dist/$archive" "$stage/$name"
else
    archive=$name.tar.gz
    tar -czf "dist/$archive" -C "$stage" "$name"
fi
digest=(sha256sum)
command -v sha256sum >/dev/null || digest=(shasum -a 256)
(cd dist && "${digest[@]}" "$archive" >"$archive.sha256")
echo "dist/$archive"
