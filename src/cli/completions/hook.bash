# shellcheck shell=bash
# Names come from `skills` itself, already quoted, and never pass through the shell's expansions.
_skills_with_names() {
    local names name
    if names=$(command skills __complete bash "${COMP_LINE:0:COMP_POINT}" "$2" 2>/dev/null); then
        COMPREPLY=()
        while IFS= read -r name; do
            [[ -n $name ]] && COMPREPLY+=("$name")
        done <<<"$names"
        compopt +o default +o bashdefault 2>/dev/null
        [[ ${COMPREPLY[0]:-} != */ ]] || compopt -o nospace 2>/dev/null
        return 0
    fi
    _skills "$@"
}

complete -F _skills_with_names -o bashdefault -o default skills
