export default function (pi) {
  const send = (name, ctx, fields) => announce(name, ctx.sessionManager.getSessionId(), ctx.cwd, fields);

  // The result of a call that `codemode` makes goes to its script, so that call waits for its parent.
  const waiting = new Map();

  pi.on("tool_result", async (event, ctx) => {
    const { path, command } = event.input ?? {};
    const inputs = waiting.get(event.toolCallId) ?? [];
    waiting.delete(event.toolCallId);
    if (!event.isError) inputs.push({ command, path: typeof path === "string" ? path.replace(/^@/, "") : undefined });
    if (event.parentToolCallId) {
      waiting.set(event.parentToolCallId, [...(waiting.get(event.parentToolCallId) ?? []), ...inputs]);
      return;
    }
    const texts = [];
    for (const tool_input of inputs) texts.push(await send("PostToolUse", ctx, { tool_input }));
    const text = texts.filter(Boolean).join("\n\n");
    if (!text) return;
    return { content: [...event.content, { type: "text", text }], structuredContent: event.structuredContent };
  });

  pi.on("before_agent_start", async (event, ctx) => {
    const content = await send("UserPromptSubmit", ctx, { prompt: event.prompt });
    if (content) return { message: { customType: "skills", content, display: false } };
  });

  pi.on("session_compact", async (_, ctx) => {
    await send("PostCompact", ctx);
  });
}
