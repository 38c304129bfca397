// Positions on the map. The game's data gives the places and routes; these tables adjust them.

import { along, curve, length, points, project } from "./geometry.js";

export const PLACE_RADIUS = 13;
export const DOT_RADIUS = 4.4;

// Places and junctions that leave their true position, so that their steps have room.
const NUDGED = {
  tangier: [212, 64],
  atlas_fork: [226, 102],
  morocco: [188, 116],
  canary_islands: [104, 126],
  tunis: [366, 56],
  tripoli: [406, 102],
  cairo: [574, 120],
  sahara: [276, 172],
  egypt: [548, 204],
  ain_galaka: [424, 256],
  cape_verde: [102, 272],
  sierra_leone: [144, 334],
  ivory_fork: [214, 302],
  gold_coast: [250, 364],
  slave_coast: [318, 356],
  cameroon_fork: [412, 346],
  kandjama: [406, 406],
  bahr_el_ghazal: [542, 358],
  lake_victoria: [588, 418],
  suakin: [636, 232],
  addis_ababa: [664, 334],
  cape_guardafui: [774, 310],
  congo: [398, 480],
  ocomba: [500, 474],
  dar_es_salaam: [662, 484],
  tanganyika_fork: [632, 516],
  mozambique: [672, 568],
  zambezi_fork: [612, 582],
  limpopo_fork: [592, 616],
  victoria_falls: [516, 606],
  whalefish_bay: [420, 646],
  dragon_mountain: [570, 694],
  cape_town: [458, 754],
  tamatave: [764, 590],
  cape_st_marie: [722, 672],
  sirte_fork: [434, 68],
  bissagos_fork: [76, 312],
  guinea_fork: [326, 402],
  atlantic_fork: [384, 742],
};

// The points that a route bends through, from its `from` end.
const BENDS = {
  "land:atlas_fork:sahara": "232,140",
  "land:tangier:tunis": "258,84 314,72",
  "land:tunis:tripoli": "354,90 372,112",
  "land:tripoli:egypt": "440,138 502,156",
  "land:cairo:egypt": "560,150 572,178",
  "land:egypt:darfur": "544,250",
  "land:sahara:darfur": "340,186 412,194 474,234",
  "land:morocco:cape_verde": "144,146 118,208",
  "land:cape_verde:sierra_leone": "138,274 152,298",
  "land:sierra_leone:ivory_fork": "182,322",
  "land:ivory_fork:timbuktu": "220,274",
  "land:ivory_fork:gold_coast": "228,336",
  "land:timbuktu:slave_coast": "290,262 318,302",
  "land:slave_coast:cameroon_fork": "366,348",
  "land:cameroon_fork:ain_galaka": "400,304",
  "land:cameroon_fork:darfur": "470,334",
  "land:ain_galaka:darfur": "466,284",
  "land:darfur:suakin": "586,276",
  "land:suakin:addis_ababa": "654,282",
  "land:addis_ababa:cape_guardafui": "720,332",
  "land:addis_ababa:lake_victoria": "640,378",
  "land:cape_guardafui:dar_es_salaam": "742,366 684,420",
  "land:lake_victoria:tanganyika_fork": "616,460",
  "land:tanganyika_fork:mozambique": "654,536",
  "land:lake_victoria:ocomba": "536,434",
  "land:ocomba:congo": "448,466",
  "land:kandjama:congo": "412,444",
  "land:congo:zambezi_fork": "444,526 530,536",
  "land:limpopo_fork:victoria_falls": "556,604",
  "land:limpopo_fork:dragon_mountain": "592,654",
  "land:victoria_falls:dragon_mountain": "530,654",
  "land:victoria_falls:whalefish_bay": "464,612",
  "land:whalefish_bay:cape_town": "454,692",
  "land:tamatave:cape_st_marie": "730,604 718,636",
  "sea:tangier:canary_islands": "156,76",
  "sea:canary_islands:cape_verde": "78,176 74,228",
  "sea:tangier:tunis": "260,44 318,36",
  "sea:tunis:sirte_fork": "404,50",
  "sea:sirte_fork:cairo": "490,68 544,84",
  "sea:cairo:suakin": "604,138 628,168 646,200",
  "sea:suakin:cape_guardafui": "672,242 698,274 718,296 746,292",
  "sea:cape_guardafui:mozambique": "782,372 766,452 736,506 696,532",
  "sea:cape_guardafui:tamatave": "822,368 840,456 814,544",
  "sea:mozambique:cape_st_marie": "676,626",
  "sea:cape_st_marie:cape_town": "684,738 610,784 524,792",
  "sea:cape_town:atlantic_fork": "418,760",
  "sea:atlantic_fork:whalefish_bay": "380,692",
  "sea:st_helena:atlantic_fork": "236,636 300,704",
  "sea:bissagos_fork:sierra_leone": "102,336",
  "sea:st_helena:bissagos_fork": "158,544 102,464 72,382",
  "sea:sierra_leone:gold_coast": "162,382 210,398",
  "sea:gold_coast:guinea_fork": "276,400",
  "sea:guinea_fork:congo": "348,450",
  "sea:congo:whalefish_bay": "376,530 368,590",
  "air:tangier:tripoli": "266,122 346,134",
  "air:morocco:sierra_leone": "176,230",
  "air:morocco:gold_coast": "212,196 262,296",
  "air:tripoli:gold_coast": "350,246",
  "air:tripoli:darfur": "478,186",
  "air:sierra_leone:st_helena": "180,456",
  "air:st_helena:cape_town": "340,650",
  "air:gold_coast:congo": "306,450",
  "air:gold_coast:whalefish_bay": "300,540",
  "air:congo:whalefish_bay": "426,564",
  "air:whalefish_bay:cape_town": "422,704",
  "air:darfur:ocomba": "496,380",
  "air:ocomba:cape_town": "486,620",
  "air:darfur:suakin": "574,244",
  "air:cairo:suakin": "600,182",
  "air:suakin:lake_victoria": "606,322",
  "air:lake_victoria:cape_guardafui": "690,376",
  "air:lake_victoria:dragon_mountain": "566,540",
  "air:dragon_mountain:cape_town": "508,712",
  "air:cape_guardafui:tamatave": "800,450",
  "air:tamatave:cape_town": "798,650 786,716 700,790 570,822 490,802",
  "air:cape_st_marie:cape_town": "600,750",
};

/**
 * The map's `spots` by id, each with its position `at` and its `kind` ("start", "token",
 * "junction" or "dot"), and its `routes`, each with the `line` that it follows.
 */
export function layOut(data) {
  const spots = new Map(
    data.places.map((place) => [
      place.id,
      { ...place, at: NUDGED[place.id] ?? project(place.lon, place.lat) },
    ]),
  );
  const routes = data.routes.map((route) => {
    const bends = BENDS[`${route.by}:${route.from}:${route.to}`];
    const [from, to] = [spots.get(route.from).at, spots.get(route.to).at];
    return { ...route, line: curve([from, ...(bends ? points(bends) : []), to]) };
  });
  for (const route of routes) addSteps(spots, route);
  return { spots, routes };
}

export const isPlace = (spot) => spot.kind === "start" || spot.kind === "token";

function addSteps(spots, { from, to, by, line, dots, steps, hazards }) {
  const ends = [spots.get(from), spots.get(to)];
  for (const end of ends) if (end.kind === "junction") end.by = by;

  // A place is wider than a dot, and it is the gaps between their rims that should look even.
  const [head, tail] = ends.map((end) => (isPlace(end) ? PLACE_RADIUS - DOT_RADIUS : 0));
  const stride = (length(line) - head - tail) / steps;
  dots.forEach((id, i) => {
    const hazard = hazards.find(({ step }) => step === i + 1)?.kind;
    spots.set(id, { id, kind: "dot", by, hazard, ends, at: along(line, head + stride * (i + 1)) });
  });
}

/** The line of the air route between two places, in the direction of flight. */
export function flightLine({ routes }, origin, to) {
  const ends = [origin, to];
  const route = routes.find((r) => r.by === "air" && ends.includes(r.from) && ends.includes(r.to));
  return route.from === origin ? route.line : route.line.toReversed();
}
