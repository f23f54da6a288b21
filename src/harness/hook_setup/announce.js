// Printed by `skills hook --print-config`. It tells the model of a skill when a file matches its `paths:`.
import { execFile } from "node:child_process";

// Resolves to the text for the model, if there is any. It never throws, since that would harm the session.
function announce(hook_event_name, session_id, cwd, fields) {
  return new Promise((resolve) => {
    const child = execFile("skills", ["hook"], { timeout: 10000 }, (error, answer) => {
      try {
        resolve(error ? undefined : JSON.parse(answer).hookSpecificOutput.additionalContext);
      } catch {
        resolve(undefined);
      }
    });
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify({ extension: true, hook_event_name, session_id, cwd, ...fields }));
  }).catch(() => undefined);
}
