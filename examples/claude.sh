#!/bin/sh
# Starts Claude Code with the server and the hook in one conversation, which both inherit.
EXAMPLES=$(cd "$(dirname "$0")" && pwd)
export EXAMPLES SKILLS_CONVERSATION="claude-$$"
trap 'skills reset' EXIT
claude --mcp-config "$EXAMPLES/mcp.json" --settings "$EXAMPLES/claude-settings.json" "$@"
