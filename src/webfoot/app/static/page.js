import { highlight, reveal } from "./ranges.js";

const mark = JSON.parse(document.getElementById("state").textContent);
highlight("shown", [mark]);
reveal(mark);
