import { render } from "preact";

render(<main>SplitLens</main>, document.getElementById("app")!);
