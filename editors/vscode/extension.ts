// Starts `turnto lsp`, which does all the work.

import { workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export function activate(): Promise<void> {
  const command = workspace.getConfiguration("turnto").get("command", "turnto");
  client = new LanguageClient(
    "turnto",
    "Turnto",
    { command, args: ["lsp"] },
    {
      documentSelector: ["turnto", "turnto-rules"].map((language) => ({
        scheme: "file",
        language,
      })),
    },
  );
  return client.start();
}

export function deactivate(): Promise<void> | undefined {
  return client?.stop();
}
