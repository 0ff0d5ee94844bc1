import "./core/style.css";
import { render } from "preact";
import { connect } from "./core/server";
import { followBook } from "./documents/overview";
import { startAutosave } from "./documents/store";
import { listenToKeys } from "./shell/keys";
import { Window } from "./shell/Window";

connect();
startAutosave();
followBook();
listenToKeys();
render(<Window />, document.body.appendChild(document.createElement("div")));
