// Which way the pins on a spot lean, so that their heads cover no name and no other place.

import { distance, HEIGHT, WIDTH } from "./geometry.js";
import { labelCorners } from "./labels.js";
import { isPlace, PLACE_RADIUS } from "./layout.js";

export const HEAD_SIZE = 27;
const HEAD_SPACING = 23;
const STEMS = [21, 33];
const NAME_WEIGHT = 3;
// In degrees from upright, the most natural first.
const ANGLES = [0, 30, -30, 60, -60, 90, -90, 120, -120, 150, -150, 180];

/** Returns the unit vector `way`, and each pin's `tip` and `head` as offsets from the spot. */
export function placePins({ spots }, spot, count) {
  const places = [...spots.values()].filter(isPlace);
  const names = places.map(labelCorners);
  const others = places.filter((place) => place !== spot);

  function covered({ head: [dx, dy] }) {
    const head = [spot.at[0] + dx, spot.at[1] + dy];
    const depths = [
      ...names.map((corners) => NAME_WEIGHT * (HEAD_SIZE / 2 - distanceToBox(head, corners))),
      ...others.map(({ at }) => HEAD_SIZE / 2 + PLACE_RADIUS - distance(head, at)),
      HEAD_SIZE / 2 - Math.min(...head, WIDTH - head[0], HEIGHT - head[1]),
    ];
    return sum(depths.filter((depth) => depth > 0));
  }

  const fans = STEMS.flatMap((stem) => ANGLES.map((angle) => fan(spot, count, angle, stem)));
  const costs = fans.map(({ pins }) => sum(pins.map(covered)));
  return fans[costs.indexOf(Math.min(...costs))];
}

function fan(spot, count, degrees, stem) {
  const radians = (degrees * Math.PI) / 180;
  const [x, y] = [Math.sin(radians), -Math.cos(radians)];
  const point = (along, aside) => [along * x - aside * y, along * y + aside * x];
  // On a place the tip stops short of the middle, to leave the token in view.
  const gap = isPlace(spot) ? 6 : 0;
  const pins = Array.from({ length: count }, (_, index) => {
    const aside = (index - (count - 1) / 2) * HEAD_SPACING;
    return { tip: point(gap, aside / 5), head: point(gap + stem, aside) };
  });
  return { way: [x, y], pins };
}

function distanceToBox([x, y], [[left, top], [right, bottom]]) {
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
