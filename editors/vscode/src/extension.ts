// Starts `cfgc lsp`, which does all the work.
import * as vscode from "vscode";
import { LanguageClient, TextDocumentSyncKind } from "vscode-languageclient/node";

const languages = ["textproto", "op-tester", "acceleration"];

let client: LanguageClient | undefined;

/** Unsaved schemas count too, but other extensions answer the requests about them. */
function shareProtoFiles(client: LanguageClient): void {
  const registration = {
    id: "proto-files",
    registerOptions: {
      documentSelector: [{ scheme: "file", pattern: "**/*.proto" }],
      syncKind: TextDocumentSyncKind.Incremental as TextDocumentSyncKind,
    },
  };
  client.getFeature("textDocument/didOpen").register(registration);
  client.getFeature("textDocument/didChange").register(registration);
  client.getFeature("textDocument/didSave").register(registration);
  client.getFeature("textDocument/didClose").register(registration);
}

async function start(context: vscode.ExtensionContext): Promise<void> {
  const settings = vscode.workspace.getConfiguration("cfgc");
  const started = new LanguageClient(
    "cfgc",
    {
      command: settings.get<string>("path", "") || context.asAbsolutePath("bin/cfgc"),
      args: ["lsp", ...settings.get<string[]>("arguments", [])],
    },
    {
      documentSelector: [
        ...languages.map((language) => ({ scheme: "file", language })),
        // Most JSON files are no configs, so only those that the user names are served.
        ...settings.get<string[]>("jsonFiles", []).map((pattern) => ({ scheme: "file", language: "json", pattern })),
      ],
    },
  );
  client = started;
  await started.start();
  shareProtoFiles(started);
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.dispose();
  }
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("cfgc")) {
        await deactivate();
        await start(context);
      }
    }),
  );
  await start(context);
}
