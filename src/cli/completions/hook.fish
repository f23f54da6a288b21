# Names come from `skills` itself, which fails where no name is expected.
function __fish_skills_names
    command skills __complete fish (commandline -cp | string collect) 2>/dev/null
end

complete -c skills -n '__fish_skills_names >/dev/null' -f -a '(__fish_skills_names)'
complete -c skills -n '__fish_skills_using_subcommand validate' -l explain -l ignore -l select -x -a '(__fish_skills_names)'
complete -c skills -l harness -l color -l to -l target -x -a '(__fish_skills_names)'
