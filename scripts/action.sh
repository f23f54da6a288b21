#!/usr/bin/env bash
# The GitHub action's last step: turns its inputs, which are in the environment, into arguments.
set -euo pipefail

arguments=()
[[ -z ${SKILLS_BASELINE:-} ]] || arguments+=("--baseline=$SKILLS_BASELINE")
case ${SKILLS_STRICT:-false} in
true) arguments+=(--strict) ;;
false) ;;
*) echo "error: the input 'strict' is either true or false" >&2 && exit 2 ;;
esac
while read -r target; do
    [[ -z $target ]] || arguments+=("--target=$target")
done <<<"${SKILLS_TARGETS:-}"
while read -r -a words; do
    arguments+=(${words[@]+"${words[@]}"})
done <<<"${SKILLS_ARGS:-}"
arguments+=(--)
while read -r path; do
    [[ -z $path ]] || arguments+=("$path")
done <<<"${SKILLS_PATHS:-}"

status=0
skills validate --format github "${arguments[@]}" || status=$?

# GitHub annotates only ten findings of each level. A summary may be 1 MiB, and indented it stays text.
if ((status < 2)) && [[ -n ${GITHUB_STEP_SUMMARY:-} ]]; then
    counts=$(skills validate --color never --format concise --statistics "${arguments[@]}") || true
    findings=$(skills validate --format concise "${arguments[@]}") || true
    {
        printf '### Skills\n\n'
        printf '%s\n\n%s\n' "$counts" "$findings" | sed -n '1,500s/^/    /p; 501s/.*/    The log has the rest./p' | cut -c -500
    } >>"$GITHUB_STEP_SUMMARY"
fi
exit "$status"
