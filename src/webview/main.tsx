import "@vscode/codicons/dist/codicon.css";
import "../../media/styles/base.css";
import { render } from "preact";
import { App } from "./app";
import { Session } from "./session";

render(<App session={new Session(acquireVsCodeApi())} />, document.getElementById("app")!);
