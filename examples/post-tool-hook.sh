#!/bin/sh
# Opens the gates that a touched file fires, and announces those skills once to each agent.
event=$(cat)
field() { printf '%s' "$event" | jq -r "$1 // empty"; }
path=$(field '.tool_input.file_path // .tool_input.notebook_path')
[ -n "$path" ] || exit 0

# Exit 2 means "block" to a harness, so a failure here is exit 1.
record() {
    skills -C "${CLAUDE_PROJECT_DIR:-$(field .cwd)}" "$@" match-path --record --format xml -- "$path" || exit 1
}
session=$(field .session_id)
record --conversation "${SKILLS_CONVERSATION:-$session}" >/dev/null
# A sub-agent has a context of its own, so what it was told is kept apart.
agent="$session/$(field .agent_id)"
# Claude Code announces the skills in its own folders itself.
record --conversation "$agent" --harness claude-code >/dev/null
news=$(record --conversation "$agent") || exit 1
[ -z "$news" ] || jq -n --arg event "$(field .hook_event_name)" --arg news "$news" \
    '{hookSpecificOutput: {hookEventName: $event, additionalContext: $news}}'
