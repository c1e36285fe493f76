import "./prelude.js";
import "../../../node_modules/polyscript/esm/worker/_template.js";
