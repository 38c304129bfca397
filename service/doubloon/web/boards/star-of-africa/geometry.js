// Points are [x, y] in map units. One degree is ten units.

export const WIDTH = 880;
export const HEIGHT = 840;

const SAMPLES_PER_BEND = 12;

export const project = (lon, lat) => [(lon + 27) * 10, (42 - lat) * 10];

export const distance = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);

export const between = (from, to, share) => from.map((value, i) => value + (to[i] - value) * share);

/** The points in a text such as "1,2 3,4". */
export const points = (text) => text.trim().split(/\s+/).map((pair) => pair.split(",").map(Number));

const round = (point) => point.map((n) => n.toFixed(1));

export const pathData = (line) => `M${line.map(round).join(" ")}`;

/** A smooth line through all of `knots`: a Catmull-Rom spline, as many short segments. */
export function curve(knots) {
  const line = [knots[0]];
  for (let i = 1; i < knots.length; i++) {
    const [b, c] = [knots[i - 1], knots[i]];
    const [a, d] = [knots[i - 2] ?? b, knots[i + 1] ?? c];
    for (let sample = 1; sample <= SAMPLES_PER_BEND; sample++) {
      const t = sample / SAMPLES_PER_BEND;
      line.push([0, 1].map((axis) => spline(a[axis], b[axis], c[axis], d[axis], t)));
    }
  }
  return line;
}

function spline(a, b, c, d, t) {
  return b + (t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))) / 2;
}

/** The path data of a closed shape whose corners are rounded off. */
export function outline(corners) {
  const middle = (i) => between(corners.at(i - 1), corners[i % corners.length], 0.5);
  const bends = corners.map((corner, i) => `Q${round(corner)} ${round(middle(i + 1))}`);
  return `M${round(middle(0))}${bends.join("")}Z`;
}

export const length = (line) =>
  line.slice(1).reduce((sum, to, i) => sum + distance(line[i], to), 0);

/** The point that lies `reach` along `line`. */
export function along(line, reach) {
  let left = reach;
  for (let i = 1; i < line.length; i++) {
    const segment = distance(line[i - 1], line[i]);
    if (left < segment) return between(line[i - 1], line[i], left / segment);
    left -= segment;
  }
  return line.at(-1);
}

export const placedAt = ([x, y], scale = 1) => `translate(${x} ${y}) scale(${scale})`;
