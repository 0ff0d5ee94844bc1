// Starts `turnto lsp`, which does all the work.

import { workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export function activate(): Promise<void> {
  const command = workspace.getConfiguration("turnto").get("command", "turnto");
  const fileEvents = workspace.createFileSystemWatcher("**/*.{turn,rules,walk,toml}");
  client = new LanguageClient(
    "turnto",
    "Turnto",
    { command, args: ["lsp"] },
    {
      documentSelector: ["turnto", "turnto-rules"].map((language) => ({
        scheme: "file",
        language,
      })),
      synchronize: { fileEvents },
    },
  );
  return client.start();
}

export function deactivate(): Promise<void> | undefined {
  return client?.stop();
}
