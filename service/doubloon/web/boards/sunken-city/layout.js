// Where things lie on the lake, in the units of its drawing. The north-west corner is 0,0.

export const CELL = 60;
export const LAKE = 9 * CELL;
export const SHORE = 48;

export const COMPASS = {
  north: { x: 0, y: -1, degrees: 0 },
  east: { x: 1, y: 0, degrees: 90 },
  south: { x: 0, y: 1, degrees: 180 },
  west: { x: -1, y: 0, degrees: 270 },
};

export function sameCell(a, b) {
  return a.x === b.x && a.y === b.y;
}

export function towards(cell, dir) {
  return { x: cell.x + COMPASS[dir].x, y: cell.y + COMPASS[dir].y };
}

/** The house or street that the state and the moves name by this cell. */
export function pieceNamed(state, cell) {
  return [...state.houses, ...state.streets].find((piece) => sameCell(piece, cell));
}

export function cellsOf({ x, y, dir }) {
  return dir ? [{ x, y }, towards({ x, y }, dir)] : [{ x, y }];
}

/** The size of a cell, a house or a street. */
export function sizeOf({ dir }) {
  return { width: dir === "east" ? 2 * CELL : CELL, height: dir === "south" ? 2 * CELL : CELL };
}

export function centreOf(piece) {
  const { width, height } = sizeOf(piece);
  return { x: piece.x * CELL + width / 2, y: piece.y * CELL + height / 2 };
}

/** A point `across` and `down` from a village's corner of the lake. Negative is ashore. */
export function fromCorner(village, across, down) {
  return {
    x: village.endsWith("W") ? across : LAKE - across,
    y: village.startsWith("N") ? down : LAKE - down,
  };
}

export function villageSquare(village) {
  return fromCorner(village, -19, -19);
}

// By the number of adventurers on one cell: their scale, and where each stands from its middle.
const CROWDS = [
  { scale: 1, offsets: [[4, 4]] },
  {
    scale: 0.88,
    offsets: [
      [-13, 12],
      [15, 12],
    ],
  },
  {
    scale: 0.76,
    offsets: [
      [12, -8],
      [-14, 15],
      [18, 17],
    ],
  },
  {
    scale: 0.72,
    offsets: [
      [-2, -7],
      [20, -7],
      [-16, 18],
      [10, 18],
    ],
  },
];

/** By seat, where each adventurer stands and how large, so that none hides another. */
export function adventurerSpots(state) {
  return state.adventurers.map((adventurer) => {
    const { position, village } = adventurer;
    if (!position) return { ...villageSquare(village), scale: 1 };
    const crowd = state.adventurers.filter(
      (each) => each.position && sameCell(each.position, position),
    );
    const place = crowd.indexOf(adventurer);
    const piece = pieceNamed(state, position);
    const clear = cellsOf(piece).filter((cell) => !sameCell(cell, state.ghost));
    if (clear.length === 2) return alongStreet(piece, place, crowd.length);
    const { x, y } = centreOf(clear[0] ?? piece);
    if (clear.length === 0 && crowd.length === 1) return { x: x - 12, y: y + 12, scale: 0.88 };
    const { scale, offsets } = CROWDS[crowd.length - 1];
    return { x: x + offsets[place][0], y: y + offsets[place][1], scale };
  });
}

function alongStreet(street, place, count) {
  const { x, y } = centreOf(street);
  const along = (place - (count - 1) / 2) * (112 / count);
  const way = COMPASS[street.dir];
  return { x: x + way.x * along, y: y + way.y * along, scale: count > 2 ? 0.8 : 1 };
}

/** The ghost floats aside from a house's number, and further from any adventurers in it. */
export function ghostSpot({ ghost, houses, adventurers }) {
  const { x, y } = centreOf(ghost);
  if (!houses.some((house) => sameCell(house, ghost))) return { x, y, scale: 1 };
  const visitors = adventurers.filter(({ position }) => position && sameCell(position, ghost));
  if (visitors.length === 0) return { x: x + 11, y: y - 2, scale: 1 };
  return { x: x + 17, y: y - (visitors.length > 2 ? 38 : 16), scale: 0.88 };
}
