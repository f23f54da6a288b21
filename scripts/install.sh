#!/usr/bin/env bash
# The GitHub action's first step: puts the release that Cargo.toml names in $SKILLS_HOME/bin.
# If there is no such release for this system, it builds the sources instead.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)
case $RUNNER_OS-$RUNNER_ARCH in
Linux-X64) target=x86_64-unknown-linux-gnu ;;
Linux-ARM64) target=aarch64-unknown-linux-gnu ;;
macOS-X64) target=x86_64-apple-darwin ;;
macOS-ARM64) target=aarch64-apple-darwin ;;
Windows-X64) target=x86_64-pc-windows-msvc ;;
*) target=unreleased ;;
esac
name=skills-$version-$target
archive=$name.tar.gz
[[ $RUNNER_OS != Windows ]] || archive=$name.zip

# Prints the HTTP status.
download() {
    curl --fail --silent --location --retry 3 --write-out '%{http_code}' \
        --output "$SKILLS_HOME/$1" "$SKILLS_RELEASES/v$version/$1"
}

mkdir -p "$SKILLS_HOME/bin"
if ! status=$(download "$archive" && download "$archive.sha256"); then
    if [[ $status != 404 ]]; then
        echo "error: cannot download $archive and its digest from $SKILLS_RELEASES/v$version" >&2
        exit 2
    fi
    echo "There is no release $version for this system, so it is built, which takes minutes."
    # It gets a toolchain of its own, and none of the caller's compiler flags.
    toolchain=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
    rustup toolchain install "$toolchain" --profile minimal --no-self-update
    RUSTFLAGS="" exec rustup run "$toolchain" cargo install --locked --path . --root "$SKILLS_HOME"
fi

cd "$SKILLS_HOME"
digest=(sha256sum)
command -v sha256sum >/dev/null || digest=(shasum -a 256)
read -r wanted _ <"$archive.sha256"
found=$("${digest[@]}" "$archive")
if [[ ${found%% *} != "$wanted" ]]; then
    echo "error: $archive does not have the digest that its release gives" >&2
    exit 2
fi
if [[ $RUNNER_OS == Windows ]]; then
    unzip -q -o -j "$archive" "$name/skills.exe" -d bin
else
    tar -xzf "$archive" -C bin --strip-components 1 "$name/skills"
fi
