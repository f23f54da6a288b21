#!/usr/bin/env bash
# The GitHub action's first step: puts a release's binary in $SKILLS_HOME/bin.
# Where the action is not used at a release's tag, it says what to build and cache instead.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)
case $RUNNER_OS-$RUNNER_ARCH in
Linux-X64) target=x86_64-unknown-linux-gnu ;;
macOS-X64) target=x86_64-apple-darwin ;;
macOS-ARM64) target=aarch64-apple-darwin ;;
Windows-X64) target=x86_64-pc-windows-msvc ;;
*) target= ;;
esac
digest=(sha256sum)
command -v sha256sum >/dev/null || digest=(shasum -a 256)

if [[ ${SKILLS_REF:-} != "v$version" || -z $target ]]; then
    # An action is not told its commit, so the key is what that commit contains.
    sources=$(find Cargo.toml Cargo.lock src -type f -exec "${digest[@]}" {} + | LC_ALL=C sort | "${digest[@]}")
    echo "key=skills-$RUNNER_OS-$RUNNER_ARCH-${sources%% *}" >>"$GITHUB_OUTPUT"
    exit
fi

name=skills-$version-$target
archive=$name.tar.gz
[[ $RUNNER_OS != Windows ]] || archive=$name.zip
mkdir -p "$SKILLS_HOME/bin"
cd "$SKILLS_HOME"
for file in "$archive" "$archive.sha256"; do
    curl --fail --silent --show-error --location --retry 3 --output "$file" "$SKILLS_RELEASES/$SKILLS_REF/$file"
done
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
