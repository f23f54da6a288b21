#!/bin/sh
# A small agent: reads a person's lines, and talks to a model through `llm`.
export SKILLS_CONVERSATION="host-$$"
tools=$(dirname "$0")/llm_tools.py
system=$(skills prompt-block --preamble --budget 4000) || exit
# A log of its own: in the shared one, --continue resumes whoever spoke last.
log=$(mktemp -d) || exit
news='' resume=''
trap 'skills reset; rm -r "$log"' EXIT

while IFS= read -r line; do
    name=${line%% *}
    rest=${line#"$name"}
    rest=${rest# }
    case $name in
    /clear)
        skills reset && news='' resume=''
        continue ;;
    /open) # A real agent does this whenever its model reads or edits a file.
        news=$news$(skills match-path --record --format xml -- "$rest")
        continue ;;
    /todo)
        skills task create -- "$rest"
        continue ;;
    /*) message=$(skills expand "$name" "$rest") || continue ;;
    *) message=$line ;;
    esac
    printf '%s\n' ${news:+"$news"} "$message" "$(skills task list)" |
        llm --log --database "$log/llm.db" ${resume:+--continue} --system "$system" --functions "$tools" &&
        news='' resume=yes
done
