
using namespace System.Management.Automation
using namespace System.Management.Automation.Language

Register-ArgumentCompleter -Native -CommandName 'skills' -ScriptBlock {
    param($wordToComplete, $commandAst, $cursorPosition)

    $commandElements = $commandAst.CommandElements
    $command = @(
        'skills'
        for ($i = 1; $i -lt $commandElements.Count; $i++) {
            $element = $commandElements[$i]
            if ($element -isnot [StringConstantExpressionAst] -or
                $element.StringConstantType -ne [StringConstantType]::BareWord -or
                $element.Value.StartsWith('-') -or
                $element.Value -eq $wordToComplete) {
                break
        }
        $element.Value
    }) -join ';'

    $completions = @(switch ($command) {
        'skills' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the skills and commands that are installed')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Print an entry''s file, or its path')
            [CompletionResult]::new('search', 'search', [CompletionResultType]::ParameterValue, 'Find the entries that best fit a request')
            [CompletionResult]::new('expand', 'expand', [CompletionResultType]::ParameterValue, 'Fill in a command or skill with arguments, and print the prompt')
            [CompletionResult]::new('new', 'new', [CompletionResultType]::ParameterValue, 'Start a skill or a command')
            [CompletionResult]::new('validate', 'validate', [CompletionResultType]::ParameterValue, 'Lint skills and commands')
            [CompletionResult]::new('sync', 'sync', [CompletionResultType]::ParameterValue, 'Make one set of skills and commands load in every harness')
            [CompletionResult]::new('pack', 'pack', [CompletionResultType]::ParameterValue, 'Make a zip of a skill, ready to upload')
            [CompletionResult]::new('doctor', 'doctor', [CompletionResultType]::ParameterValue, 'Show which harness loads which skill, and what that costs')
            [CompletionResult]::new('usage', 'usage', [CompletionResultType]::ParameterValue, 'Count how often each entry is used, and find the unused ones')
            [CompletionResult]::new('prompt-block', 'prompt-block', [CompletionResultType]::ParameterValue, 'Print the <available_skills> block for a system prompt')
            [CompletionResult]::new('load', 'load', [CompletionResultType]::ParameterValue, 'Print a skill as a model gets it, or one of its files')
            [CompletionResult]::new('match-path', 'match-path', [CompletionResultType]::ParameterValue, 'Print the gated skills that match some files')
            [CompletionResult]::new('mcp', 'mcp', [CompletionResultType]::ParameterValue, 'Serve skills, commands and tasks to an MCP client')
            [CompletionResult]::new('task', 'task', [CompletionResultType]::ParameterValue, 'Keep a conversation''s task list')
            [CompletionResult]::new('reset', 'reset', [CompletionResultType]::ParameterValue, 'Clear a conversation''s tasks, and hide its gated skills again')
            [CompletionResult]::new('hook', 'hook', [CompletionResultType]::ParameterValue, 'Announce a gated skill when an agent touches a matching file')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a shell''s completion script')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'skills;list' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--kind', '--kind', [CompletionResultType]::ParameterName, 'Keep only this kind')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Output format [default: table on a terminal, else tsv]')
            [CompletionResult]::new('--touched', '--touched', [CompletionResultType]::ParameterName, 'Include the gated skills that match this file; repeatable')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Show skipped, disabled and shadowed files too, with the reason')
            [CompletionResult]::new('--no-gate', '--no-gate', [CompletionResultType]::ParameterName, 'Include every gated skill')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'skills;show' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--kind', '--kind', [CompletionResultType]::ParameterName, 'Look only among this kind [default: commands, then skills]')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--path', '--path', [CompletionResultType]::ParameterName, 'Print the file''s path instead')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'skills;search' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--kind', '--kind', [CompletionResultType]::ParameterName, 'Keep only this kind')
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'Show at most N [default: 10]')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Output format [default: table on a terminal, else tsv]')
            [CompletionResult]::new('--touched', '--touched', [CompletionResultType]::ParameterName, 'Include the gated skills that match this file; repeatable')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--listing', '--listing', [CompletionResultType]::ParameterName, 'Rank only what a model sees before it loads a skill: its name and description')
            [CompletionResult]::new('--no-gate', '--no-gate', [CompletionResultType]::ParameterName, 'Include every gated skill')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'skills;expand' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--shell', '--shell', [CompletionResultType]::ParameterName, 'What to do with inline shell [env: SKILLS_SHELL]')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Output format')
            [CompletionResult]::new('--kind', '--kind', [CompletionResultType]::ParameterName, 'Look only among this kind [default: commands, then skills]')
            [CompletionResult]::new('--missing', '--missing', [CompletionResultType]::ParameterName, 'What a $N or a required $name with no word becomes [default: keep]')
            [CompletionResult]::new('--touched', '--touched', [CompletionResultType]::ParameterName, 'Include the gated skills that match this file; repeatable')
            [CompletionResult]::new('--allow', '--allow', [CompletionResultType]::ParameterName, 'Also run what this rule allows, as in ''Bash(git log:*)''; repeatable')
            [CompletionResult]::new('--runner', '--runner', [CompletionResultType]::ParameterName, 'Call PROGRAM in place of bash, with the same arguments')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'How long each inline shell command may take')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--stdin', '--stdin', [CompletionResultType]::ParameterName, 'Append standard input, after a blank line')
            [CompletionResult]::new('--attach', '--attach', [CompletionResultType]::ParameterName, 'Append the files that the body names, and each @path')
            [CompletionResult]::new('--accept-tools', '--accept-tools', [CompletionResultType]::ParameterName, 'Print an entry that sets tool rules [env: SKILLS_ACCEPT_TOOLS]')
            [CompletionResult]::new('--keep-words', '--keep-words', [CompletionResultType]::ParameterName, 'Do not split a single WORD at its spaces')
            [CompletionResult]::new('--in-code', '--in-code', [CompletionResultType]::ParameterName, 'Fill in placeholders in code too')
            [CompletionResult]::new('--wrap', '--wrap', [CompletionResultType]::ParameterName, 'Enclose the message in <skill-invocation>')
            [CompletionResult]::new('--no-gate', '--no-gate', [CompletionResultType]::ParameterName, 'Include every gated skill')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'skills;new' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--description', '--description', [CompletionResultType]::ParameterName, 'What it does, and when to use it [default: TODO]')
            [CompletionResult]::new('--kind', '--kind', [CompletionResultType]::ParameterName, 'What to create')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--user', '--user', [CompletionResultType]::ParameterName, 'Put it in the home folder, not in the project')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'skills;validate' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--kind', '--kind', [CompletionResultType]::ParameterName, 'What the PATHs contain, where their names do not show it')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Output format')
            [CompletionResult]::new('--target', '--target', [CompletionResultType]::ParameterName, 'Also check against a harness, the standard (spec) or an uploader (upload); repeatable')
            [CompletionResult]::new('--ignore', '--ignore', [CompletionResultType]::ParameterName, 'Turn a rule off; repeatable')
            [CompletionResult]::new('--select', '--select', [CompletionResultType]::ParameterName, 'Report only this rule, even if it is a note; repeatable')
            [CompletionResult]::new('--exclude', '--exclude', [CompletionResultType]::ParameterName, 'Leave out the files and folders that match; repeatable')
            [CompletionResult]::new('--baseline', '--baseline', [CompletionResultType]::ParameterName, 'Report only the findings that FILE does not record')
            [CompletionResult]::new('--write-baseline', '--write-baseline', [CompletionResultType]::ParameterName, 'Record today''s findings in FILE, and succeed')
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'Also check that each plugin that changed since this git revision has a new version')
            [CompletionResult]::new('--explain', '--explain', [CompletionResultType]::ParameterName, 'Print a rule''s page, or the table of all rules')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Fail on warnings too')
            [CompletionResult]::new('--notes', '--notes', [CompletionResultType]::ParameterName, 'Show notes too')
            [CompletionResult]::new('--fix', '--fix', [CompletionResultType]::ParameterName, 'Apply the safe fixes, and report what is left')
            [CompletionResult]::new('--diff', '--diff', [CompletionResultType]::ParameterName, 'Print the fixes as a unified diff, and write nothing')
            [CompletionResult]::new('--no-baseline', '--no-baseline', [CompletionResultType]::ParameterName, 'Ignore the baseline that .skills.toml names')
            [CompletionResult]::new('--statistics', '--statistics', [CompletionResultType]::ParameterName, 'Print a count for each rule, in place of the findings')
            [CompletionResult]::new('--no-config', '--no-config', [CompletionResultType]::ParameterName, 'Ignore .skills.toml')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'skills;sync' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--to', '--to', [CompletionResultType]::ParameterName, 'The harnesses to sync to [default: `[sync] to` in .skills.toml, else as before]')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Output format')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--user', '--user', [CompletionResultType]::ParameterName, 'Sync the home folder, not the project')
            [CompletionResult]::new('--check', '--check', [CompletionResultType]::ParameterName, 'Write nothing; print what would change, and fail if anything would')
            [CompletionResult]::new('--copy', '--copy', [CompletionResultType]::ParameterName, 'Copy skills [default: `[sync] copy`, else as before]')
            [CompletionResult]::new('--link', '--link', [CompletionResultType]::ParameterName, 'Link skills')
            [CompletionResult]::new('--adopt', '--adopt', [CompletionResultType]::ParameterName, 'Take over the identical copies and links that you made by hand')
            [CompletionResult]::new('--prune', '--prune', [CompletionResultType]::ParameterName, 'Remove what was written for harnesses that are not named')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Fail on warnings too, such as an entry that is not synced')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'skills;pack' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The zip, or a folder for it [default: NAME.zip]')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The zip, or a folder for it [default: NAME.zip]')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace a file that exists')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'skills;doctor' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--context-window', '--context-window', [CompletionResultType]::ParameterName, 'Size the budgets for a model with N tokens of context [default: each harness''s default model]')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Output format')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Show every harness, not only those in use')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'skills;usage' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--days', '--days', [CompletionResultType]::ParameterName, 'Count only the last N days [default: all]')
            [CompletionResult]::new('--print-config', '--print-config', [CompletionResultType]::ParameterName, 'Print the settings that switch each NAME off in that harness')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Output format [default: table on a terminal, else tsv]')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--unused', '--unused', [CompletionResultType]::ParameterName, 'Keep only the entries with no use in the period that the transcripts cover')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'Add the names that were used, and match no entry here')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'skills;prompt-block' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--for', '--for', [CompletionResultType]::ParameterName, 'List only the skills that best fit TEXT, best first; `-` reads standard input')
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'With --for, list at most N [default: 10, or under a budget as many as fit]')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Output format')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'Keep it within N tokens, estimated at four bytes each')
            [CompletionResult]::new('--context-window', '--context-window', [CompletionResultType]::ParameterName, 'A budget of 1% of N, from 64 to 2,000 tokens')
            [CompletionResult]::new('--touched', '--touched', [CompletionResultType]::ParameterName, 'Include the gated skills that match this file; repeatable')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--preamble', '--preamble', [CompletionResultType]::ParameterName, 'Put a few sentences on how to use skills above the block')
            [CompletionResult]::new('--shorten', '--shorten', [CompletionResultType]::ParameterName, 'Under a budget, shorten the longest descriptions before cutting any skill')
            [CompletionResult]::new('--no-gate', '--no-gate', [CompletionResultType]::ParameterName, 'Include every gated skill')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'skills;load' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Output format')
            [CompletionResult]::new('--touched', '--touched', [CompletionResultType]::ParameterName, 'Include the gated skills that match this file; repeatable')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--files', '--files', [CompletionResultType]::ParameterName, 'List the skill''s files instead')
            [CompletionResult]::new('--raw', '--raw', [CompletionResultType]::ParameterName, 'Print the body alone')
            [CompletionResult]::new('--no-gate', '--no-gate', [CompletionResultType]::ParameterName, 'Include every gated skill')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'skills;match-path' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Output format; xml is an announcement for the model')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--stdin', '--stdin', [CompletionResultType]::ParameterName, 'Read paths from standard input, one a line')
            [CompletionResult]::new('-0', '-0', [CompletionResultType]::ParameterName, 'With --stdin, paths are separated by NUL')
            [CompletionResult]::new('--null', '--null', [CompletionResultType]::ParameterName, 'With --stdin, paths are separated by NUL')
            [CompletionResult]::new('--record', '--record', [CompletionResultType]::ParameterName, 'Record the matches in the conversation, and print only what is new')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'skills;mcp' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--budget', '--budget', [CompletionResultType]::ParameterName, 'List skills within N tokens, and offer a search for the rest; 0 for no limit')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--tasks', '--tasks', [CompletionResultType]::ParameterName, 'Also serve the task tools')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'skills;task' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Output format')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('create', 'create', [CompletionResultType]::ParameterValue, 'Add pending tasks. If any item is empty or a duplicate, none is added')
            [CompletionResult]::new('in-progress', 'in-progress', [CompletionResultType]::ParameterValue, 'Mark a task as being worked on')
            [CompletionResult]::new('completed', 'completed', [CompletionResultType]::ParameterValue, 'Mark a task as done')
            [CompletionResult]::new('delete', 'delete', [CompletionResultType]::ParameterValue, 'Take a task off the list')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'Print the list')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'skills;task;create' {
            [CompletionResult]::new('--items', '--items', [CompletionResultType]::ParameterName, 'A JSON array of strings, or - to read one from standard input')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Output format')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'skills;task;in-progress' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Output format')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'skills;task;completed' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Output format')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'skills;task;delete' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Output format')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'skills;task;list' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Output format')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'skills;task;help' {
            [CompletionResult]::new('create', 'create', [CompletionResultType]::ParameterValue, 'Add pending tasks. If any item is empty or a duplicate, none is added')
            [CompletionResult]::new('in-progress', 'in-progress', [CompletionResultType]::ParameterValue, 'Mark a task as being worked on')
            [CompletionResult]::new('completed', 'completed', [CompletionResultType]::ParameterValue, 'Mark a task as done')
            [CompletionResult]::new('delete', 'delete', [CompletionResultType]::ParameterValue, 'Take a task off the list')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'Print the list')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'skills;task;help;create' {
            break
        }
        'skills;task;help;in-progress' {
            break
        }
        'skills;task;help;completed' {
            break
        }
        'skills;task;help;delete' {
            break
        }
        'skills;task;help;list' {
            break
        }
        'skills;task;help;help' {
            break
        }
        'skills;reset' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'skills;hook' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--print-config', '--print-config', [CompletionResultType]::ParameterName, 'Print the settings that make this harness call the hook')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'skills;completions' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Run as if started in DIR')
            [CompletionResult]::new('--root', '--root', [CompletionResultType]::ParameterName, 'The project root [default: the nearest folder with a .git, else the working folder]')
            [CompletionResult]::new('--base', '--base', [CompletionResultType]::ParameterName, 'Search only the harness folders under DIR; repeatable, earlier first')
            [CompletionResult]::new('--skills-dir', '--skills-dir', [CompletionResultType]::ParameterName, 'Search only this folder of skills, or this one skill; repeatable')
            [CompletionResult]::new('--commands-dir', '--commands-dir', [CompletionResultType]::ParameterName, 'Search only this folder of commands; repeatable')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'Search only what this repository, marketplace, plugin or skill ships; repeatable')
            [CompletionResult]::new('--harness', '--harness', [CompletionResultType]::ParameterName, 'Find, read and expand files as that harness does. `doctor` and `usage` take several')
            [CompletionResult]::new('--conversation', '--conversation', [CompletionResultType]::ParameterName, 'The conversation whose state to use [env: SKILLS_CONVERSATION]')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour')
            [CompletionResult]::new('--no-user', '--no-user', [CompletionResultType]::ParameterName, 'Do not search the home folder')
            [CompletionResult]::new('--no-plugins', '--no-plugins', [CompletionResultType]::ParameterName, 'Do not search installed plugins')
            [CompletionResult]::new('--trust', '--trust', [CompletionResultType]::ParameterName, 'Trust the project''s files: their links may lead anywhere, and --shell may run them')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print no warnings or notes')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'skills;help' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the skills and commands that are installed')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Print an entry''s file, or its path')
            [CompletionResult]::new('search', 'search', [CompletionResultType]::ParameterValue, 'Find the entries that best fit a request')
            [CompletionResult]::new('expand', 'expand', [CompletionResultType]::ParameterValue, 'Fill in a command or skill with arguments, and print the prompt')
            [CompletionResult]::new('new', 'new', [CompletionResultType]::ParameterValue, 'Start a skill or a command')
            [CompletionResult]::new('validate', 'validate', [CompletionResultType]::ParameterValue, 'Lint skills and commands')
            [CompletionResult]::new('sync', 'sync', [CompletionResultType]::ParameterValue, 'Make one set of skills and commands load in every harness')
            [CompletionResult]::new('pack', 'pack', [CompletionResultType]::ParameterValue, 'Make a zip of a skill, ready to upload')
            [CompletionResult]::new('doctor', 'doctor', [CompletionResultType]::ParameterValue, 'Show which harness loads which skill, and what that costs')
            [CompletionResult]::new('usage', 'usage', [CompletionResultType]::ParameterValue, 'Count how often each entry is used, and find the unused ones')
            [CompletionResult]::new('prompt-block', 'prompt-block', [CompletionResultType]::ParameterValue, 'Print the <available_skills> block for a system prompt')
            [CompletionResult]::new('load', 'load', [CompletionResultType]::ParameterValue, 'Print a skill as a model gets it, or one of its files')
            [CompletionResult]::new('match-path', 'match-path', [CompletionResultType]::ParameterValue, 'Print the gated skills that match some files')
            [CompletionResult]::new('mcp', 'mcp', [CompletionResultType]::ParameterValue, 'Serve skills, commands and tasks to an MCP client')
            [CompletionResult]::new('task', 'task', [CompletionResultType]::ParameterValue, 'Keep a conversation''s task list')
            [CompletionResult]::new('reset', 'reset', [CompletionResultType]::ParameterValue, 'Clear a conversation''s tasks, and hide its gated skills again')
            [CompletionResult]::new('hook', 'hook', [CompletionResultType]::ParameterValue, 'Announce a gated skill when an agent touches a matching file')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a shell''s completion script')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'skills;help;list' {
            break
        }
        'skills;help;show' {
            break
        }
        'skills;help;search' {
            break
        }
        'skills;help;expand' {
            break
        }
        'skills;help;new' {
            break
        }
        'skills;help;validate' {
            break
        }
        'skills;help;sync' {
            break
        }
        'skills;help;pack' {
            break
        }
        'skills;help;doctor' {
            break
        }
        'skills;help;usage' {
            break
        }
        'skills;help;prompt-block' {
            break
        }
        'skills;help;load' {
            break
        }
        'skills;help;match-path' {
            break
        }
        'skills;help;mcp' {
            break
        }
        'skills;help;task' {
            break
        }
        'skills;help;reset' {
            break
        }
        'skills;help;hook' {
            break
        }
        'skills;help;completions' {
            break
        }
        'skills;help;help' {
            break
        }
    })

    $completions.Where{ $_.CompletionText -like "$wordToComplete*" } |
        Sort-Object -Property ListItemText
}
