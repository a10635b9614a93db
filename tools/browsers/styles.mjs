// A newer feature is allowed inside @supports, or after a declaration of the same property to fall back on.

import { parse, walk } from "css-tree";
import { data, describe, lacking } from "./support.mjs";

const { properties, selectors, types, "at-rules": atRules } = data.css;

// A page that lacks these only looks a little plainer.
const FINISHING_TOUCHES = [
  ...["@page", "break-after", "cursor", "field-sizing", "overscroll-behavior", "resize", "scrollbar-width"],
  ...[":-moz-progress-bar", ":-webkit-progress-bar", ":-webkit-progress-value"],
];
const LENGTHS = [
  [/^dv/, types.length.viewport_percentage_units_dynamic],
  [/^lv/, types.length.viewport_percentage_units_large],
  [/^sv/, types.length.viewport_percentage_units_small],
  [/^cq/, types.length.container_query_length_units],
];

const unitNamed = (name) => LENGTHS.find(([pattern]) => pattern.test(name))?.[1] ?? types.length[name];
const functionNamed = (name) => types[name] ?? types.color[name] ?? types.gradient[name] ?? types.image[name];

// The name and the entry in the data of whatever this node uses.
function featureOf(node, { atrule, declaration, rule }) {
  const property = properties[declaration?.property];
  switch (node.type) {
    case "Atrule":
      return [`@${node.name}`, atRules[node.name]];
    case "FeatureRange":
      return ["A range in a media query", atRules.media.range_syntax];
    case "Feature":
      return [node.name, atRules[atrule.name]?.[node.name]];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`:${node.name}`, selectors[node.name]];
    case "Rule":
      return ["Nesting", rule && selectors.nesting];
    case "Dimension":
      return [node.unit, unitNamed(node.unit)];
    case "Function":
      return [`${node.name}()`, functionNamed(node.name)];
    case "Identifier":
      return [`${declaration?.property}: ${node.name}`, property?.[node.name]];
    case "Operator":
      return ["Alternative text", node.value.includes("/") && property?.alt_text];
    default:
      return [];
  }
}

export function faultsInStyles(source) {
  const faults = [];
  const note = (node, what, browsers) => browsers.length && faults.push([node.loc.start.line, describe(what, browsers)]);
  const onParseError = (error) => faults.push([error.line, `${error.message}. Is it a nested rule?`]);
  walk(parse(source, { positions: true, parseCustomProperty: true, onParseError }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    if (node.type !== "Declaration") {
      const [what, feature] = featureOf(node, this);
      if (!FINISHING_TOUCHES.includes(what)) note(node, what, lacking(feature));
      return;
    }
    if (FINISHING_TOUCHES.includes(node.property)) return walk.skip;
    const siblings = this.block.children.toArray();
    const earlier = siblings.slice(0, siblings.indexOf(node)).map((each) => each.property);
    const prefixes = earlier.includes(`-webkit-${node.property}`) ? ["-webkit-"] : [];
    note(node, node.property, lacking(properties[node.property], prefixes));
    if (earlier.includes(node.property)) return walk.skip;
  });
  return faults;
}
