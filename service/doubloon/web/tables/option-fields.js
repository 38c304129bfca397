// Builds a form for a game's options from their JSON Schema. Complex options keep their defaults.

import { html } from "../lib/dom.js";
import { inline } from "../lib/markdown.js";
import { humanize } from "../lib/format.js";
import { select } from "../ui/controls.js";

export function optionFields(game) {
  const options = Object.entries(game.schemas.options.properties ?? {})
    .map(([name, schema]) => ({ name, schema, ...controlFor(schema) }))
    .filter(({ control }) => control);
  const rows = options.map(({ name, schema, control }) =>
    setting(humanize(name), inline(schema.description ?? ""), control),
  );
  return {
    element: rows.length > 0 && html("fieldset", {}, html("legend", {}, "Options"), rows),
    value: () => Object.fromEntries(options.map(({ name, value }) => [name, value()])),
  };
}

export function setting(title, description, control) {
  const words = html("span", {}, html("strong", {}, title), html("small", {}, description));
  return html("label", { class: "setting" }, words, control);
}

function controlFor({ type, enum: values, default: preset, minimum, maximum }) {
  if (values) {
    const choices = values.map((value, index) => [index, humanize(String(value))]);
    const control = select(choices, values.indexOf(preset));
    return { control, value: () => values[control.value] };
  }
  if (type === "boolean") {
    const control = html("input", { type: "checkbox", checked: preset });
    return { control, value: () => control.checked };
  }
  if (type === "integer") {
    const control = html("input", { type: "number", value: preset, min: minimum, max: maximum });
    return { control, value: () => (control.value ? control.valueAsNumber : undefined) };
  }
  if (type === "string") {
    const control = html("input", { type: "text", value: preset });
    return { control, value: () => control.value || undefined };
  }
  return {};
}
