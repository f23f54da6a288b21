export default function (pi) {
  const send = (name, ctx, fields) => announce(name, ctx.sessionManager.getSessionId(), ctx.cwd, fields);

  pi.on("tool_result", async (event, ctx) => {
    if (event.isError) return;
    const { path, command } = event.input ?? {};
    const tool_input = { command, path: typeof path === "string" ? path.replace(/^@/, "") : undefined };
    const text = await send("PostToolUse", ctx, { tool_input });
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
