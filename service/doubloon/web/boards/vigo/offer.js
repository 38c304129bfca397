// Sorts the choices into those that a click plays now, and those that need a task chosen first.
// Tasks keep apart moves that want the same square or tile, and guard those that cannot be undone.

/**
 * Returns `live`, the choices to click now; `steps`, the tasks that can be begun; and `task`, the
 * current one, if any. The current task is `chosen`, or else the only one that has moves.
 */
export function offer(choices, state, chosen) {
  const within = (task) => choices.filter(({ move }) => taskOf(move, state) === task);
  const tasks = [...new Set(choices.map(({ move }) => taskOf(move, state)))];
  if (chosen) {
    const steps = tasks.filter((task) => task !== chosen && isWave(task) && isWave(chosen));
    return { task: chosen, live: within(chosen), steps, cancellable: true };
  }
  if (tasks.length === 1) return { task: tasks[0], live: choices, steps: [], cancellable: false };
  const steps = tasks.filter((task) => task !== null && task !== "column");
  return { task: null, live: within(null), steps, cancellable: false };
}

function taskOf(move, state) {
  switch (move.type) {
    case "wave":
      return "row" in move ? "row" : "column";
    case "add":
      return state.chest.length > 0 ? null : "add";
    case "dolphin":
    case "pirate":
    case "discard":
      return move.type;
    default:
      return null;
  }
}

function isWave(task) {
  return task === "row" || task === "column";
}
