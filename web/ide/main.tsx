import "./core/style.css";
import { render } from "preact";
import { followBook } from "./core/book";
import { connect } from "./core/server";
import { startKeeping } from "./documents/store";
import { listenToKeys } from "./shell/keys";
import { Window } from "./shell/Window";

connect();
startKeeping();
followBook();
listenToKeys();
render(<Window />, document.body.appendChild(document.createElement("div")));
