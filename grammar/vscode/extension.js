// @ts-check
const { LanguageClient } = require("vscode-languageclient/node");

const client = new LanguageClient(
  "relayc",
  { command: "relayc", args: ["lsp"] },
  { documentSelector: [{ scheme: "file", language: "relayc" }] },
);

exports.activate = () => client.start();
exports.deactivate = () => client.stop();
