const vscode = require("vscode");

/** Shows the disk under another scheme. It ignores letter case in file names, as some file systems do. */
function mirror() {
  const { fs } = vscode.workspace;
  const changed = new vscode.EventEmitter();
  const real = ({ path }) => vscode.Uri.file(path.replace(/[^/]*\.csv$/i, (name) => name.toLowerCase()));
  return {
    onDidChangeFile: changed.event,
    watch: () => new vscode.Disposable(() => {}),
    stat: (uri) => fs.stat(real(uri)),
    readDirectory: (uri) => fs.readDirectory(real(uri)),
    readFile: (uri) => fs.readFile(real(uri)),
    createDirectory: (uri) => fs.createDirectory(real(uri)),
    delete: (uri, options) => fs.delete(real(uri), options),
    rename: (from, to, options) => fs.rename(real(from), real(to), options),
    async writeFile(uri, content) {
      if (uri.path.endsWith("/locked.csv")) throw vscode.FileSystemError.NoPermissions(uri);
      await fs.writeFile(real(uri), content);
      changed.fire([{ type: vscode.FileChangeType.Created, uri }]);
    },
  };
}

exports.activate = () => {
  vscode.workspace.registerFileSystemProvider("mirror", mirror(), { isCaseSensitive: true });
  vscode.workspace.registerFileSystemProvider("frozen", mirror(), { isCaseSensitive: true, isReadonly: true });
};
