import { svg } from "../../lib/dom.js";
import { CELL, over } from "./grid.js";
import { ship } from "./pictures.js";
import { back, face } from "./tiles.js";

// "~" is a face-down tile, "." open water, and a number a seat's ship.
const SQUARES = [
  "~ ~ ~ ~ ~ ~ ~ ~",
  "~ ~ pirate ~ ~ blue_key ~ ~",
  "~ . crown diamond red_lock 0 ~ ~",
  "~ ~ 3 ~ dolphin ~ goblet ~",
  "~ ~ ~ ~ ~ ~ ~ ~",
].map((row) => row.split(" "));

export function cover() {
  const middle = `${-CELL * 4} ${-CELL * 2.5}`;
  return svg(
    "svg",
    { viewBox: "0 0 320 180", "aria-hidden": "true" },
    svg("rect", { width: 320, height: 180, fill: "#0c2b45" }),
    svg(
      "g",
      { transform: `translate(160 90) rotate(-6) scale(.78) translate(${middle})` },
      SQUARES.map((row, y) => row.map((name, x) => over({ x, y }, {}, art(name)))),
    ),
  );
}

function art(name) {
  if (name === ".") return null;
  if (name === "~") return back();
  return /\d/.test(name) ? svg("g", { transform: "scale(1.05)" }, ship(Number(name))) : face(name);
}
