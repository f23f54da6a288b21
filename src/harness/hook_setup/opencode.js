export const Skills = async ({ directory }) => ({
  "tool.execute.after": async (input, output) => {
    const { filePath, patchText, command, workdir } = input.args ?? {};
    if (typeof output?.output !== "string" || output.metadata?.exit) return;
    const tool_input = { filePath, patchText, command, workdir };
    const text = await announce("PostToolUse", input.sessionID, directory, { tool_input });
    if (text) output.output += `\n\n${text}`;
  },

  "chat.message": async ({ sessionID }, output) => {
    const typed = (output.parts ?? []).filter((part) => part.type === "text" && !part.synthetic);
    const prompt = typed.map((part) => part.text).join("\n");
    const text = await announce("UserPromptSubmit", sessionID, directory, { prompt });
    if (!text) return;
    const id = `${typed.at(-1).id}skills`;
    output.parts.push({ id, sessionID, messageID: output.message.id, type: "text", synthetic: true, text });
  },

  event: async ({ event }) => {
    if (event.type === "session.compacted") await announce("PostCompact", event.properties.sessionID, directory);
  },
});
