# Names come from `skills` itself; everything else is left to `_skills_options`.
_skills() {
    local names
    if names=$(command skills __complete zsh "${(j: :)words[1,CURRENT-1]} $QIPREFIX$PREFIX" 2>/dev/null); then
        local -a described=(${(f)names})
        [[ $PREFIX == --* ]] && compset -P '*[=,]'
        [[ $words[CURRENT-1] == --* ]] && compset -P '*,'
        local -a folders=(${(M)described:#*/}) others=(${described:#*/})
        _describe -t names name others -- folders -S ''
    else
        _skills_options "$@"
    fi
}
