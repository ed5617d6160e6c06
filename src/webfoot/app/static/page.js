// A stored page, opened at one value.

import { open, showPlain, state } from "./frame.js";
import { attach, highlight, reveal } from "./ranges.js";

open((page) => {
  attach(page);
  highlight("shown", [state.mark]);
  if (state.mark.end > state.mark.start && !reveal(state.mark)) showPlain();
});
