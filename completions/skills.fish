# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_skills_global_optspecs
    string join \n C= root= base= skills-dir= commands-dir= from= no-user no-plugins harness= trust conversation= color= q/quiet h/help V/version
end

function __fish_skills_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_skills_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_skills_using_subcommand
    set -l cmd (__fish_skills_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c skills -n "__fish_skills_needs_command" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_needs_command" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_needs_command" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_needs_command" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_needs_command" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_needs_command" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_needs_command" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_needs_command" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_needs_command" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_needs_command" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_needs_command" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_needs_command" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_needs_command" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_needs_command" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c skills -n "__fish_skills_needs_command" -s V -l version -d 'Print version'
complete -c skills -n "__fish_skills_needs_command" -f -a "list" -d 'List the skills and commands that are installed'
complete -c skills -n "__fish_skills_needs_command" -f -a "show" -d 'Print an entry\'s file, or its path'
complete -c skills -n "__fish_skills_needs_command" -f -a "search" -d 'Find the entries that best fit a request'
complete -c skills -n "__fish_skills_needs_command" -f -a "expand" -d 'Fill in a command or skill with arguments, and print the prompt'
complete -c skills -n "__fish_skills_needs_command" -f -a "new" -d 'Start a skill or a command'
complete -c skills -n "__fish_skills_needs_command" -f -a "validate" -d 'Lint skills and commands'
complete -c skills -n "__fish_skills_needs_command" -f -a "sync" -d 'Make one set of skills and commands load in every harness'
complete -c skills -n "__fish_skills_needs_command" -f -a "pack" -d 'Make a zip of a skill, ready to upload'
complete -c skills -n "__fish_skills_needs_command" -f -a "doctor" -d 'Show which harness loads which skill, and what that costs'
complete -c skills -n "__fish_skills_needs_command" -f -a "usage" -d 'Count how often each entry is used, and find the unused ones'
complete -c skills -n "__fish_skills_needs_command" -f -a "prompt-block" -d 'Print the <available_skills> block for a system prompt'
complete -c skills -n "__fish_skills_needs_command" -f -a "load" -d 'Print a skill as a model gets it, or one of its files'
complete -c skills -n "__fish_skills_needs_command" -f -a "match-path" -d 'Print the gated skills that match some files'
complete -c skills -n "__fish_skills_needs_command" -f -a "mcp" -d 'Serve skills, commands and tasks to an MCP client'
complete -c skills -n "__fish_skills_needs_command" -f -a "task" -d 'Keep a conversation\'s task list'
complete -c skills -n "__fish_skills_needs_command" -f -a "reset" -d 'Clear a conversation\'s tasks, and hide its gated skills again'
complete -c skills -n "__fish_skills_needs_command" -f -a "hook" -d 'Announce a gated skill when an agent touches a matching file'
complete -c skills -n "__fish_skills_needs_command" -f -a "completions" -d 'Print a shell\'s completion script'
complete -c skills -n "__fish_skills_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c skills -n "__fish_skills_using_subcommand list" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand list" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand list" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand list" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand list" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand list" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand list" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_using_subcommand list" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_using_subcommand list" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_using_subcommand list" -l kind -d 'Keep only this kind' -r -f -a "command\t''
skill\t''"
complete -c skills -n "__fish_skills_using_subcommand list" -l format -d 'Output format [default: table on a terminal, else tsv]' -r -f -a "table\t''
tsv\t''
names\t''
json\t''"
complete -c skills -n "__fish_skills_using_subcommand list" -l touched -d 'Include the gated skills that match this file; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand list" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_using_subcommand list" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_using_subcommand list" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_using_subcommand list" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_using_subcommand list" -l all -d 'Show skipped, disabled and shadowed files too, with the reason'
complete -c skills -n "__fish_skills_using_subcommand list" -l no-gate -d 'Include every gated skill'
complete -c skills -n "__fish_skills_using_subcommand list" -s h -l help -d 'Print help'
complete -c skills -n "__fish_skills_using_subcommand show" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand show" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand show" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand show" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand show" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand show" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand show" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_using_subcommand show" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_using_subcommand show" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_using_subcommand show" -l kind -d 'Look only among this kind [default: commands, then skills]' -r -f -a "command\t''
skill\t''"
complete -c skills -n "__fish_skills_using_subcommand show" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_using_subcommand show" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_using_subcommand show" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_using_subcommand show" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_using_subcommand show" -l path -d 'Print the file\'s path instead'
complete -c skills -n "__fish_skills_using_subcommand show" -s h -l help -d 'Print help'
complete -c skills -n "__fish_skills_using_subcommand search" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand search" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand search" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand search" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand search" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand search" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand search" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_using_subcommand search" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_using_subcommand search" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_using_subcommand search" -l kind -d 'Keep only this kind' -r -f -a "command\t''
skill\t''"
complete -c skills -n "__fish_skills_using_subcommand search" -l limit -d 'Show at most N [default: 10]' -r
complete -c skills -n "__fish_skills_using_subcommand search" -l format -d 'Output format [default: table on a terminal, else tsv]' -r -f -a "table\t''
tsv\t''
names\t''
json\t''"
complete -c skills -n "__fish_skills_using_subcommand search" -l touched -d 'Include the gated skills that match this file; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand search" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_using_subcommand search" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_using_subcommand search" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_using_subcommand search" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_using_subcommand search" -l listing -d 'Rank only what a model sees before it loads a skill: its name and description'
complete -c skills -n "__fish_skills_using_subcommand search" -l no-gate -d 'Include every gated skill'
complete -c skills -n "__fish_skills_using_subcommand search" -s h -l help -d 'Print help'
complete -c skills -n "__fish_skills_using_subcommand expand" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand expand" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand expand" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand expand" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand expand" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand expand" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand expand" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_using_subcommand expand" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_using_subcommand expand" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_using_subcommand expand" -l shell -d 'What to do with inline shell [env: SKILLS_SHELL]' -r -f -a "refuse\t'Refuse an entry that has any'
keep\t'Leave them as text'
run\t'Run all of them, or none'
try\t'Run those that are allowed; leave the rest as text, with a note'"
complete -c skills -n "__fish_skills_using_subcommand expand" -l format -d 'Output format' -r -f -a "text\t''
json\t''"
complete -c skills -n "__fish_skills_using_subcommand expand" -l kind -d 'Look only among this kind [default: commands, then skills]' -r -f -a "command\t''
skill\t''"
complete -c skills -n "__fish_skills_using_subcommand expand" -l missing -d 'What a $N or a required $name with no word becomes [default: keep]' -r -f -a "keep\t'Leave the placeholder as written, with a note'
empty\t'Replace it with nothing'
error\t'Stop with a usage line'"
complete -c skills -n "__fish_skills_using_subcommand expand" -l touched -d 'Include the gated skills that match this file; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand expand" -l allow -d 'Also run what this rule allows, as in \'Bash(git log:*)\'; repeatable' -r
complete -c skills -n "__fish_skills_using_subcommand expand" -l runner -d 'Call PROGRAM in place of bash, with the same arguments' -r -F
complete -c skills -n "__fish_skills_using_subcommand expand" -l timeout -d 'How long each inline shell command may take' -r
complete -c skills -n "__fish_skills_using_subcommand expand" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_using_subcommand expand" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_using_subcommand expand" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_using_subcommand expand" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_using_subcommand expand" -l stdin -d 'Append standard input, after a blank line'
complete -c skills -n "__fish_skills_using_subcommand expand" -l attach -d 'Append the files that the body names, and each @path'
complete -c skills -n "__fish_skills_using_subcommand expand" -l accept-tools -d 'Print an entry that sets tool rules [env: SKILLS_ACCEPT_TOOLS]'
complete -c skills -n "__fish_skills_using_subcommand expand" -l keep-words -d 'Do not split a single WORD at its spaces'
complete -c skills -n "__fish_skills_using_subcommand expand" -l in-code -d 'Fill in placeholders in code too'
complete -c skills -n "__fish_skills_using_subcommand expand" -l wrap -d 'Enclose the message in <skill-invocation>'
complete -c skills -n "__fish_skills_using_subcommand expand" -l no-gate -d 'Include every gated skill'
complete -c skills -n "__fish_skills_using_subcommand expand" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c skills -n "__fish_skills_using_subcommand new" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand new" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand new" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand new" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand new" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand new" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand new" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_using_subcommand new" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_using_subcommand new" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_using_subcommand new" -l description -d 'What it does, and when to use it [default: TODO]' -r
complete -c skills -n "__fish_skills_using_subcommand new" -l kind -d 'What to create' -r -f -a "command\t''
skill\t''"
complete -c skills -n "__fish_skills_using_subcommand new" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_using_subcommand new" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_using_subcommand new" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_using_subcommand new" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_using_subcommand new" -l user -d 'Put it in the home folder, not in the project'
complete -c skills -n "__fish_skills_using_subcommand new" -s h -l help -d 'Print help'
complete -c skills -n "__fish_skills_using_subcommand validate" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand validate" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand validate" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand validate" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand validate" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand validate" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand validate" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_using_subcommand validate" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_using_subcommand validate" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_using_subcommand validate" -l kind -d 'What the PATHs contain, where their names do not show it' -r -f -a "command\t''
skill\t''"
complete -c skills -n "__fish_skills_using_subcommand validate" -l format -d 'Output format' -r -f -a "text\t''
concise\t''
json\t''
github\t''
sarif\t''"
complete -c skills -n "__fish_skills_using_subcommand validate" -l target -d 'Also check against a harness, the standard (spec) or an uploader (upload); repeatable' -r -f -a "spec\t''
upload\t''
claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''"
complete -c skills -n "__fish_skills_using_subcommand validate" -l ignore -d 'Turn a rule off; repeatable' -r
complete -c skills -n "__fish_skills_using_subcommand validate" -l select -d 'Report only this rule, even if it is a note; repeatable' -r
complete -c skills -n "__fish_skills_using_subcommand validate" -l exclude -d 'Leave out the files and folders that match; repeatable' -r
complete -c skills -n "__fish_skills_using_subcommand validate" -l baseline -d 'Report only the findings that FILE does not record' -r -F
complete -c skills -n "__fish_skills_using_subcommand validate" -l write-baseline -d 'Record today\'s findings in FILE, and succeed' -r -F
complete -c skills -n "__fish_skills_using_subcommand validate" -l since -d 'Also check that each plugin that changed since this git revision has a new version' -r
complete -c skills -n "__fish_skills_using_subcommand validate" -l explain -d 'Print a rule\'s page, or the table of all rules' -r
complete -c skills -n "__fish_skills_using_subcommand validate" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_using_subcommand validate" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_using_subcommand validate" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_using_subcommand validate" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_using_subcommand validate" -l strict -d 'Fail on warnings too'
complete -c skills -n "__fish_skills_using_subcommand validate" -l notes -d 'Show notes too'
complete -c skills -n "__fish_skills_using_subcommand validate" -l fix -d 'Apply the safe fixes, and report what is left'
complete -c skills -n "__fish_skills_using_subcommand validate" -l diff -d 'Print the fixes as a unified diff, and write nothing'
complete -c skills -n "__fish_skills_using_subcommand validate" -l no-baseline -d 'Ignore the baseline that .skills.toml names'
complete -c skills -n "__fish_skills_using_subcommand validate" -l statistics -d 'Print a count for each rule, in place of the findings'
complete -c skills -n "__fish_skills_using_subcommand validate" -l no-config -d 'Ignore .skills.toml'
complete -c skills -n "__fish_skills_using_subcommand validate" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c skills -n "__fish_skills_using_subcommand sync" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand sync" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand sync" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand sync" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand sync" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand sync" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand sync" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_using_subcommand sync" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_using_subcommand sync" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_using_subcommand sync" -l to -d 'The harnesses to sync to [default: `[sync] to` in .skills.toml, else as before]' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''"
complete -c skills -n "__fish_skills_using_subcommand sync" -l format -d 'Output format' -r -f -a "text\t''
json\t''"
complete -c skills -n "__fish_skills_using_subcommand sync" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_using_subcommand sync" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_using_subcommand sync" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_using_subcommand sync" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_using_subcommand sync" -l user -d 'Sync the home folder, not the project'
complete -c skills -n "__fish_skills_using_subcommand sync" -l check -d 'Write nothing; print what would change, and fail if anything would'
complete -c skills -n "__fish_skills_using_subcommand sync" -l copy -d 'Copy skills [default: `[sync] copy`, else as before]'
complete -c skills -n "__fish_skills_using_subcommand sync" -l link -d 'Link skills'
complete -c skills -n "__fish_skills_using_subcommand sync" -l adopt -d 'Take over the identical copies and links that you made by hand'
complete -c skills -n "__fish_skills_using_subcommand sync" -l prune -d 'Remove what was written for harnesses that are not named'
complete -c skills -n "__fish_skills_using_subcommand sync" -l strict -d 'Fail on warnings too, such as an entry that is not synced'
complete -c skills -n "__fish_skills_using_subcommand sync" -s h -l help -d 'Print help'
complete -c skills -n "__fish_skills_using_subcommand pack" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand pack" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand pack" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand pack" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand pack" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand pack" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand pack" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_using_subcommand pack" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_using_subcommand pack" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_using_subcommand pack" -s o -l output -d 'The zip, or a folder for it [default: NAME.zip]' -r -F
complete -c skills -n "__fish_skills_using_subcommand pack" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_using_subcommand pack" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_using_subcommand pack" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_using_subcommand pack" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_using_subcommand pack" -l force -d 'Replace a file that exists'
complete -c skills -n "__fish_skills_using_subcommand pack" -s h -l help -d 'Print help'
complete -c skills -n "__fish_skills_using_subcommand doctor" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand doctor" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand doctor" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand doctor" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand doctor" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand doctor" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand doctor" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_using_subcommand doctor" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_using_subcommand doctor" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_using_subcommand doctor" -l context-window -d 'Size the budgets for a model with N tokens of context [default: each harness\'s default model]' -r
complete -c skills -n "__fish_skills_using_subcommand doctor" -l format -d 'Output format' -r -f -a "text\t''
json\t''"
complete -c skills -n "__fish_skills_using_subcommand doctor" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_using_subcommand doctor" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_using_subcommand doctor" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_using_subcommand doctor" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_using_subcommand doctor" -l all -d 'Show every harness, not only those in use'
complete -c skills -n "__fish_skills_using_subcommand doctor" -s h -l help -d 'Print help'
complete -c skills -n "__fish_skills_using_subcommand usage" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand usage" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand usage" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand usage" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand usage" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand usage" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand usage" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_using_subcommand usage" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_using_subcommand usage" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_using_subcommand usage" -l days -d 'Count only the last N days [default: all]' -r
complete -c skills -n "__fish_skills_using_subcommand usage" -l print-config -d 'Print the settings that switch each NAME off in that harness' -r -f -a "claude-code\t''
codex\t''
gemini\t''
pi\t''
copilot-cli\t''"
complete -c skills -n "__fish_skills_using_subcommand usage" -l format -d 'Output format [default: table on a terminal, else tsv]' -r -f -a "table\t''
tsv\t''
names\t''
json\t''"
complete -c skills -n "__fish_skills_using_subcommand usage" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_using_subcommand usage" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_using_subcommand usage" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_using_subcommand usage" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_using_subcommand usage" -l unused -d 'Keep only the entries with no use in the period that the transcripts cover'
complete -c skills -n "__fish_skills_using_subcommand usage" -l all -d 'Add the names that were used, and match no entry here'
complete -c skills -n "__fish_skills_using_subcommand usage" -s h -l help -d 'Print help'
complete -c skills -n "__fish_skills_using_subcommand prompt-block" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand prompt-block" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand prompt-block" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand prompt-block" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand prompt-block" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand prompt-block" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand prompt-block" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_using_subcommand prompt-block" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_using_subcommand prompt-block" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_using_subcommand prompt-block" -l for -d 'List only the skills that best fit TEXT, best first; `-` reads standard input' -r
complete -c skills -n "__fish_skills_using_subcommand prompt-block" -l limit -d 'With --for, list at most N [default: 10, or under a budget as many as fit]' -r
complete -c skills -n "__fish_skills_using_subcommand prompt-block" -l format -d 'Output format' -r -f -a "xml\t''
lines\t''
json\t''"
complete -c skills -n "__fish_skills_using_subcommand prompt-block" -l budget -d 'Keep it within N tokens, estimated at four bytes each' -r
complete -c skills -n "__fish_skills_using_subcommand prompt-block" -l context-window -d 'A budget of 1% of N, from 64 to 2,000 tokens' -r
complete -c skills -n "__fish_skills_using_subcommand prompt-block" -l touched -d 'Include the gated skills that match this file; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand prompt-block" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_using_subcommand prompt-block" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_using_subcommand prompt-block" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_using_subcommand prompt-block" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_using_subcommand prompt-block" -l preamble -d 'Put a few sentences on how to use skills above the block'
complete -c skills -n "__fish_skills_using_subcommand prompt-block" -l shorten -d 'Under a budget, shorten the longest descriptions before cutting any skill'
complete -c skills -n "__fish_skills_using_subcommand prompt-block" -l no-gate -d 'Include every gated skill'
complete -c skills -n "__fish_skills_using_subcommand prompt-block" -s h -l help -d 'Print help'
complete -c skills -n "__fish_skills_using_subcommand load" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand load" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand load" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand load" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand load" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand load" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand load" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_using_subcommand load" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_using_subcommand load" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_using_subcommand load" -l format -d 'Output format' -r -f -a "text\t''
json\t''"
complete -c skills -n "__fish_skills_using_subcommand load" -l touched -d 'Include the gated skills that match this file; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand load" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_using_subcommand load" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_using_subcommand load" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_using_subcommand load" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_using_subcommand load" -l files -d 'List the skill\'s files instead'
complete -c skills -n "__fish_skills_using_subcommand load" -l raw -d 'Print the body alone'
complete -c skills -n "__fish_skills_using_subcommand load" -l no-gate -d 'Include every gated skill'
complete -c skills -n "__fish_skills_using_subcommand load" -s h -l help -d 'Print help'
complete -c skills -n "__fish_skills_using_subcommand match-path" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand match-path" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand match-path" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand match-path" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand match-path" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand match-path" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand match-path" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_using_subcommand match-path" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_using_subcommand match-path" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_using_subcommand match-path" -l format -d 'Output format; xml is an announcement for the model' -r -f -a "names\t''
xml\t''
json\t''"
complete -c skills -n "__fish_skills_using_subcommand match-path" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_using_subcommand match-path" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_using_subcommand match-path" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_using_subcommand match-path" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_using_subcommand match-path" -l stdin -d 'Read paths from standard input, one a line'
complete -c skills -n "__fish_skills_using_subcommand match-path" -s 0 -l null -d 'With --stdin, paths are separated by NUL'
complete -c skills -n "__fish_skills_using_subcommand match-path" -l record -d 'Record the matches in the conversation, and print only what is new'
complete -c skills -n "__fish_skills_using_subcommand match-path" -s h -l help -d 'Print help'
complete -c skills -n "__fish_skills_using_subcommand mcp" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand mcp" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand mcp" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand mcp" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand mcp" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand mcp" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand mcp" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_using_subcommand mcp" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_using_subcommand mcp" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_using_subcommand mcp" -l budget -d 'List skills within N tokens, and offer a search for the rest; 0 for no limit' -r
complete -c skills -n "__fish_skills_using_subcommand mcp" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_using_subcommand mcp" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_using_subcommand mcp" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_using_subcommand mcp" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_using_subcommand mcp" -l tasks -d 'Also serve the task tools'
complete -c skills -n "__fish_skills_using_subcommand mcp" -s h -l help -d 'Print help'
complete -c skills -n "__fish_skills_using_subcommand task; and not __fish_seen_subcommand_from create in-progress completed delete list help" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and not __fish_seen_subcommand_from create in-progress completed delete list help" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and not __fish_seen_subcommand_from create in-progress completed delete list help" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and not __fish_seen_subcommand_from create in-progress completed delete list help" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and not __fish_seen_subcommand_from create in-progress completed delete list help" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and not __fish_seen_subcommand_from create in-progress completed delete list help" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand task; and not __fish_seen_subcommand_from create in-progress completed delete list help" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_using_subcommand task; and not __fish_seen_subcommand_from create in-progress completed delete list help" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_using_subcommand task; and not __fish_seen_subcommand_from create in-progress completed delete list help" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_using_subcommand task; and not __fish_seen_subcommand_from create in-progress completed delete list help" -l format -d 'Output format' -r -f -a "text\t''
json\t''"
complete -c skills -n "__fish_skills_using_subcommand task; and not __fish_seen_subcommand_from create in-progress completed delete list help" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_using_subcommand task; and not __fish_seen_subcommand_from create in-progress completed delete list help" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_using_subcommand task; and not __fish_seen_subcommand_from create in-progress completed delete list help" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_using_subcommand task; and not __fish_seen_subcommand_from create in-progress completed delete list help" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_using_subcommand task; and not __fish_seen_subcommand_from create in-progress completed delete list help" -s h -l help -d 'Print help'
complete -c skills -n "__fish_skills_using_subcommand task; and not __fish_seen_subcommand_from create in-progress completed delete list help" -f -a "create" -d 'Add pending tasks. If any item is empty or a duplicate, none is added'
complete -c skills -n "__fish_skills_using_subcommand task; and not __fish_seen_subcommand_from create in-progress completed delete list help" -f -a "in-progress" -d 'Mark a task as being worked on'
complete -c skills -n "__fish_skills_using_subcommand task; and not __fish_seen_subcommand_from create in-progress completed delete list help" -f -a "completed" -d 'Mark a task as done'
complete -c skills -n "__fish_skills_using_subcommand task; and not __fish_seen_subcommand_from create in-progress completed delete list help" -f -a "delete" -d 'Take a task off the list'
complete -c skills -n "__fish_skills_using_subcommand task; and not __fish_seen_subcommand_from create in-progress completed delete list help" -f -a "list" -d 'Print the list'
complete -c skills -n "__fish_skills_using_subcommand task; and not __fish_seen_subcommand_from create in-progress completed delete list help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from create" -l items -d 'A JSON array of strings, or - to read one from standard input' -r
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from create" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from create" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from create" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from create" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from create" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from create" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from create" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from create" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from create" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from create" -l format -d 'Output format' -r -f -a "text\t''
json\t''"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from create" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from create" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from create" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from create" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from create" -s h -l help -d 'Print help'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from in-progress" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from in-progress" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from in-progress" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from in-progress" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from in-progress" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from in-progress" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from in-progress" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from in-progress" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from in-progress" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from in-progress" -l format -d 'Output format' -r -f -a "text\t''
json\t''"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from in-progress" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from in-progress" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from in-progress" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from in-progress" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from in-progress" -s h -l help -d 'Print help'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from completed" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from completed" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from completed" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from completed" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from completed" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from completed" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from completed" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from completed" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from completed" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from completed" -l format -d 'Output format' -r -f -a "text\t''
json\t''"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from completed" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from completed" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from completed" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from completed" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from completed" -s h -l help -d 'Print help'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from delete" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from delete" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from delete" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from delete" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from delete" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from delete" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from delete" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from delete" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from delete" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from delete" -l format -d 'Output format' -r -f -a "text\t''
json\t''"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from delete" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from delete" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from delete" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from delete" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from delete" -s h -l help -d 'Print help'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from list" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from list" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from list" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from list" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from list" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from list" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from list" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from list" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from list" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from list" -l format -d 'Output format' -r -f -a "text\t''
json\t''"
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from list" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from list" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from list" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from list" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from help" -f -a "create" -d 'Add pending tasks. If any item is empty or a duplicate, none is added'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from help" -f -a "in-progress" -d 'Mark a task as being worked on'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from help" -f -a "completed" -d 'Mark a task as done'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from help" -f -a "delete" -d 'Take a task off the list'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from help" -f -a "list" -d 'Print the list'
complete -c skills -n "__fish_skills_using_subcommand task; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c skills -n "__fish_skills_using_subcommand reset" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand reset" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand reset" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand reset" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand reset" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand reset" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand reset" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_using_subcommand reset" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_using_subcommand reset" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_using_subcommand reset" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_using_subcommand reset" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_using_subcommand reset" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_using_subcommand reset" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_using_subcommand reset" -s h -l help -d 'Print help'
complete -c skills -n "__fish_skills_using_subcommand hook" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand hook" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand hook" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand hook" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand hook" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand hook" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand hook" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_using_subcommand hook" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_using_subcommand hook" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_using_subcommand hook" -l print-config -d 'Print the settings that make this harness call the hook' -r -f -a "claude-code\t''
codex\t''
gemini\t''
copilot-cli\t''
pi\t''
opencode\t''"
complete -c skills -n "__fish_skills_using_subcommand hook" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_using_subcommand hook" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_using_subcommand hook" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_using_subcommand hook" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_using_subcommand hook" -s h -l help -d 'Print help'
complete -c skills -n "__fish_skills_using_subcommand completions" -s C -d 'Run as if started in DIR' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand completions" -l root -d 'The project root [default: the nearest folder with a .git, else the working folder]' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand completions" -l base -d 'Search only the harness folders under DIR; repeatable, earlier first' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand completions" -l skills-dir -d 'Search only this folder of skills, or this one skill; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand completions" -l commands-dir -d 'Search only this folder of commands; repeatable' -r -f -a "(__fish_complete_directories)"
complete -c skills -n "__fish_skills_using_subcommand completions" -l from -d 'Search only what this repository, marketplace, plugin or skill ships; repeatable' -r -F
complete -c skills -n "__fish_skills_using_subcommand completions" -l harness -d 'Find, read and expand files as that harness does. `doctor` and `usage` take several' -r -f -a "claude-code\t''
codex\t''
gemini\t''
opencode\t''
pi\t''
copilot\t''
copilot-cli\t''
cursor\t''
antigravity\t''
cline\t''
openclaw\t''
qwen\t''
pikuri\t''
ari\t''"
complete -c skills -n "__fish_skills_using_subcommand completions" -l conversation -d 'The conversation whose state to use [env: SKILLS_CONVERSATION]' -r
complete -c skills -n "__fish_skills_using_subcommand completions" -l color -d 'When to use colour' -r -f -a "auto\t''
always\t''
never\t''"
complete -c skills -n "__fish_skills_using_subcommand completions" -l no-user -d 'Do not search the home folder'
complete -c skills -n "__fish_skills_using_subcommand completions" -l no-plugins -d 'Do not search installed plugins'
complete -c skills -n "__fish_skills_using_subcommand completions" -l trust -d 'Trust the project\'s files: their links may lead anywhere, and --shell may run them'
complete -c skills -n "__fish_skills_using_subcommand completions" -s q -l quiet -d 'Print no warnings or notes'
complete -c skills -n "__fish_skills_using_subcommand completions" -s h -l help -d 'Print help'
complete -c skills -n "__fish_skills_using_subcommand help; and not __fish_seen_subcommand_from list show search expand new validate sync pack doctor usage prompt-block load match-path mcp task reset hook completions help" -f -a "list" -d 'List the skills and commands that are installed'
complete -c skills -n "__fish_skills_using_subcommand help; and not __fish_seen_subcommand_from list show search expand new validate sync pack doctor usage prompt-block load match-path mcp task reset hook completions help" -f -a "show" -d 'Print an entry\'s file, or its path'
complete -c skills -n "__fish_skills_using_subcommand help; and not __fish_seen_subcommand_from list show search expand new validate sync pack doctor usage prompt-block load match-path mcp task reset hook completions help" -f -a "search" -d 'Find the entries that best fit a request'
complete -c skills -n "__fish_skills_using_subcommand help; and not __fish_seen_subcommand_from list show search expand new validate sync pack doctor usage prompt-block load match-path mcp task reset hook completions help" -f -a "expand" -d 'Fill in a command or skill with arguments, and print the prompt'
complete -c skills -n "__fish_skills_using_subcommand help; and not __fish_seen_subcommand_from list show search expand new validate sync pack doctor usage prompt-block load match-path mcp task reset hook completions help" -f -a "new" -d 'Start a skill or a command'
complete -c skills -n "__fish_skills_using_subcommand help; and not __fish_seen_subcommand_from list show search expand new validate sync pack doctor usage prompt-block load match-path mcp task reset hook completions help" -f -a "validate" -d 'Lint skills and commands'
complete -c skills -n "__fish_skills_using_subcommand help; and not __fish_seen_subcommand_from list show search expand new validate sync pack doctor usage prompt-block load match-path mcp task reset hook completions help" -f -a "sync" -d 'Make one set of skills and commands load in every harness'
complete -c skills -n "__fish_skills_using_subcommand help; and not __fish_seen_subcommand_from list show search expand new validate sync pack doctor usage prompt-block load match-path mcp task reset hook completions help" -f -a "pack" -d 'Make a zip of a skill, ready to upload'
complete -c skills -n "__fish_skills_using_subcommand help; and not __fish_seen_subcommand_from list show search expand new validate sync pack doctor usage prompt-block load match-path mcp task reset hook completions help" -f -a "doctor" -d 'Show which harness loads which skill, and what that costs'
complete -c skills -n "__fish_skills_using_subcommand help; and not __fish_seen_subcommand_from list show search expand new validate sync pack doctor usage prompt-block load match-path mcp task reset hook completions help" -f -a "usage" -d 'Count how often each entry is used, and find the unused ones'
complete -c skills -n "__fish_skills_using_subcommand help; and not __fish_seen_subcommand_from list show search expand new validate sync pack doctor usage prompt-block load match-path mcp task reset hook completions help" -f -a "prompt-block" -d 'Print the <available_skills> block for a system prompt'
complete -c skills -n "__fish_skills_using_subcommand help; and not __fish_seen_subcommand_from list show search expand new validate sync pack doctor usage prompt-block load match-path mcp task reset hook completions help" -f -a "load" -d 'Print a skill as a model gets it, or one of its files'
complete -c skills -n "__fish_skills_using_subcommand help; and not __fish_seen_subcommand_from list show search expand new validate sync pack doctor usage prompt-block load match-path mcp task reset hook completions help" -f -a "match-path" -d 'Print the gated skills that match some files'
complete -c skills -n "__fish_skills_using_subcommand help; and not __fish_seen_subcommand_from list show search expand new validate sync pack doctor usage prompt-block load match-path mcp task reset hook completions help" -f -a "mcp" -d 'Serve skills, commands and tasks to an MCP client'
complete -c skills -n "__fish_skills_using_subcommand help; and not __fish_seen_subcommand_from list show search expand new validate sync pack doctor usage prompt-block load match-path mcp task reset hook completions help" -f -a "task" -d 'Keep a conversation\'s task list'
complete -c skills -n "__fish_skills_using_subcommand help; and not __fish_seen_subcommand_from list show search expand new validate sync pack doctor usage prompt-block load match-path mcp task reset hook completions help" -f -a "reset" -d 'Clear a conversation\'s tasks, and hide its gated skills again'
complete -c skills -n "__fish_skills_using_subcommand help; and not __fish_seen_subcommand_from list show search expand new validate sync pack doctor usage prompt-block load match-path mcp task reset hook completions help" -f -a "hook" -d 'Announce a gated skill when an agent touches a matching file'
complete -c skills -n "__fish_skills_using_subcommand help; and not __fish_seen_subcommand_from list show search expand new validate sync pack doctor usage prompt-block load match-path mcp task reset hook completions help" -f -a "completions" -d 'Print a shell\'s completion script'
complete -c skills -n "__fish_skills_using_subcommand help; and not __fish_seen_subcommand_from list show search expand new validate sync pack doctor usage prompt-block load match-path mcp task reset hook completions help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'

# Names come from `skills` itself, which fails where no name is expected.
function __fish_skills_names
    command skills __complete fish (commandline -cp | string collect) 2>/dev/null
end

complete -c skills -n '__fish_skills_names >/dev/null' -f -a '(__fish_skills_names)'
complete -c skills -n '__fish_skills_using_subcommand validate' -l explain -l ignore -l select -x -a '(__fish_skills_names)'
complete -c skills -l harness -l color -l to -l target -x -a '(__fish_skills_names)'
