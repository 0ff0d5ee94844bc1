import "./core/style.css";
import { render } from "preact";
import { followBook } from "./core/book";
import { connect } from "./core/server";
import { startKeeping } from "./documents/store";
import { Window } from "./shell/Window";

connect();
startKeeping();
followBook();
render(<Window />, document.body.appendChild(document.createElement("div")));
