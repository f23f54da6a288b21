#!/bin/sh
# Announces the gated skills that a touched file brings into play, once in a session.
event=$(cat)
field() { printf '%s' "$event" | jq -r "$1 // empty"; }
path=$(field '.tool_input.file_path // .tool_input.notebook_path')
[ -n "$path" ] || exit 0

# Exit 2 means "block" to a harness, so a failure here is exit 1.
news=$(skills -C "$(field .cwd)" --conversation "$(field .session_id)" \
    match-path --record --format xml -- "$path") || exit 1
[ -z "$news" ] || jq -n --arg event "$(field .hook_event_name)" --arg news "$news" \
    '{hookSpecificOutput: {hookEventName: $event, additionalContext: $news}}'
