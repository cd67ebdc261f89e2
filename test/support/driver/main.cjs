// An extension that runs commands for the tests, which thereby learn when a command has finished. See ../driver.ts.
const { connect } = require("node:net");
const { createInterface } = require("node:readline");
const { commands, window } = require("vscode");

async function closeAll() {
  while (window.tabGroups.all.some(({ tabs }) => tabs.length > 0)) {
    const empty = window.tabGroups.activeTabGroup.tabs.length === 0;
    await commands.executeCommand(`workbench.action.${empty ? "closeGroup" : "revertAndCloseActiveEditor"}`);
  }
}

exports.activate = () => {
  commands.registerCommand("driver.closeAll", closeAll);
  const socket = connect(process.env.SPLITLENS_DRIVER);
  createInterface({ input: socket }).on("line", async (line) => {
    const { id, command, args } = JSON.parse(line);
    const error = await commands.executeCommand(command, ...args).then(() => undefined, String);
    socket.write(`${JSON.stringify({ id, error })}\n`);
  });
};
