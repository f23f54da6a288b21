#!/usr/bin/env bash
# The GitHub action's one step: turns its inputs, which are in the environment, into arguments.
set -euo pipefail

arguments=(validate --format github)
case ${SKILLS_STRICT:-false} in
true) arguments+=(--strict) ;;
false) ;;
*) echo "error: the input 'strict' is either true or false" >&2 && exit 2 ;;
esac
while read -r target; do
    [[ -z $target ]] || arguments+=("--target=$target")
done <<<"${SKILLS_TARGETS:-}"
arguments+=(--)
while read -r path; do
    [[ -z $path ]] || arguments+=("$path")
done <<<"${SKILLS_PATHS:-}"
exec skills "${arguments[@]}"
