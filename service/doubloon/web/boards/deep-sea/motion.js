// Animates an entry. The new position is already drawn, so each thing moves in from where it was.

import { animate } from "../kit.js";
import { posture } from "./figures.js";
import { needleAngle } from "./instruments.js";
import { diverSpot, spot } from "./layout.js";
import { space, swimmer } from "./scene.js";

const DICE_SHARE = 0.3;

/** `stage` has the `root`, `layer`, `layout` and `fullTank`, and states `before` and `after`. */
export function animateEntry(stage, entry, ms) {
  return Promise.all(
    entry.events.flatMap((event) => MOTIONS[event.type]?.(stage, event, ms) ?? []),
  );
}

const MOTIONS = {
  dice_rolled: ({ root }, event, ms) =>
    [...root.querySelectorAll(".deep-roll .die")].map((die, index) =>
      animate(
        die,
        { transform: [`translateY(-14px) rotate(${index ? 300 : -260}deg) scale(.5)`, "none"] },
        ms * DICE_SHARE * 1.4,
        { easing: "ease-out" },
      ),
    ),

  diver_swam: (stage, { seat, direction, position }, ms) =>
    swim(stage, diverOf(stage, seat), seat, direction, position, ms),

  diver_boarded(stage, { seat, chips }, ms) {
    const leaving = placeholder(
      stage,
      swimmer(stage.layout, seat, { ...stage.before.divers[seat], direction: "up" }, "", false),
    );
    const banked = [
      ...stage.root.querySelectorAll(`.deep-card[data-seat="${seat}"] .deep-banked .deep-icon`),
    ];
    const arrivals = [
      stage.layer.querySelector(`.deep-passenger[data-seat="${seat}"]`),
      ...banked.slice(banked.length - chips.length),
    ];
    return [
      Promise.all(swim(stage, leaving, seat, "up", 0, ms * 0.85)).then(() => leaving.remove()),
      ...arrivals.map((element) =>
        animate(element, { opacity: [0, 1] }, ms * 0.2, { delay: ms * 0.8 }),
      ),
    ];
  },

  chip_taken(stage, { position, levels }, ms) {
    const taken = placeholder(stage, space(stage.layout, position, levels));
    return animate(taken, lifting(stage.layout, position), ms * 0.8).then(() => taken.remove());
  },

  chip_dropped: (stage, { position }, ms) =>
    animate(spaceAt(stage, position), lifting(stage.layout, position).reverse(), ms * 0.8),

  air_used({ layer, before, after, fullTank }, event, ms) {
    const transform = [before.air, after.air].map(
      (air) => `rotate(${needleAngle(air, fullTank)}deg)`,
    );
    return [
      animate(layer.querySelector(".deep-needle"), { transform }, ms),
      animate(
        layer.querySelector(".deep-air-number"),
        { transform: ["scale(1.35)", "none"] },
        ms * 0.6,
      ),
    ];
  },

  diver_stranded(stage, { seat }, ms) {
    const { layout, before } = stage;
    const { position, direction } = before.divers[seat];
    const hauled = placeholder(
      stage,
      swimmer(layout, seat, { position, direction, carrying: [] }, "", false),
    );
    const transform = [
      at(diverSpot(layout, position, direction), layout.diverScale),
      at(spot(layout, 0), 0.3),
    ];
    return animate(hauled, { transform, opacity: [1, 1, 0] }, ms).then(() => hauled.remove());
  },

  // The remaining chips move up to close the gaps, and the lost stacks sink to the path's end.
  dive_cleared(stage, event, ms) {
    const { layout, before, after } = stage;
    const oldPositions = before.path.flatMap((levels, index) =>
      levels.length > 0 ? [index + 1] : [],
    );
    return after.path.map((_, index) => {
      const [to, old] = [spot(layout, index + 1), oldPositions[index]];
      const route = old
        ? between(old, index + 1).map((position) => spot(layout, position))
        : [{ x: to.x, y: layout.surface }, to];
      const transform = route.map((point) => at(point, layout.chipScale));
      return animate(spaceAt(stage, index + 1), { transform, opacity: [old ? 1 : 0, 1] }, ms);
    });
  },
};

function swim({ layout, before }, element, seat, direction, end, ms) {
  const positions = between(before.divers[seat].position, end);
  const spots = positions.map((position) => diverSpot(layout, position, direction));
  const route = spots.map((point, step) =>
    at(point, positions[step] === 0 ? 0.2 : layout.diverScale),
  );
  const postures = spots.map(({ facing }) => posture(facing, direction));
  const [length, timing] = [ms * (1 - DICE_SHARE), { delay: ms * DICE_SHARE }];
  return [
    animate(element, { transform: route }, length, timing),
    animate(element.querySelector(".deep-body"), { transform: postures }, length, timing),
  ];
}

/** The positions from `start` to `end`, inclusive. */
function between(start, end) {
  const length = Math.abs(end - start) + 1;
  return Array.from({ length }, (_, step) => start + step * Math.sign(end - start));
}

function lifting(layout, position) {
  const { x, y } = spot(layout, position);
  return [
    { transform: at({ x, y }, layout.chipScale), opacity: 1 },
    { transform: at({ x, y: y - layout.hover * 0.4 }, layout.chipScale * 1.4), opacity: 1 },
    { transform: at({ x, y: y - layout.hover }, 0.3), opacity: 0 },
  ];
}

/** Adds a picture of something that is no longer in the position. */
function placeholder({ layer }, element) {
  element.setAttribute("aria-hidden", "true");
  return layer.appendChild(element);
}

function at({ x, y }, scale) {
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

function diverOf({ layer }, seat) {
  return layer.querySelector(`.deep-diver[data-seat="${seat}"]`);
}

function spaceAt({ layer }, position) {
  return layer.querySelector(`.deep-space[data-position="${position}"]`);
}
