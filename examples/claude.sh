#!/bin/sh
# Starts Claude Code with the server and the hook in one conversation, which both inherit.
examples=$(cd "$(dirname "$0")" && pwd)
export SKILLS_CONVERSATION="claude-$$"
trap 'skills reset' EXIT
claude --mcp-config "$examples/mcp.json" --settings "$examples/claude-settings.json" "$@"
