// Nothing here knows a value's type. So `x.name` is a fault when no class that has such a member is in all the
// browsers. A script may use a newer feature behind `?.`, or if it is listed here.

import { parse } from "acorn";
import { ancestor } from "acorn-walk";
import { data, describe, lacking } from "./support.mjs";
import { faultsInStyles } from "./styles.mjs";

const { builtins, classes, regular_expressions: patterns } = data.javascript;
const GLOBALS = { ...data.api, ...builtins };

// The scripts' own names, which some new class happens to share.
const NAMESAKES = [".changed", ".config", ".delay", ".element", ".isError", ".node", ".path", ".queue", ".transition"];
// Used only after a test for them: the first by us, and the rest by htmx and Idiomorph.
const TESTED_FOR = { ours: [".vibrate"], theirs: [".moveBefore", ".parseHTMLUnsafe", ".startViewTransition"] };

const members = new Map();
for (const owner of [...Object.values(GLOBALS), ...Object.values(builtins.Intl)]) {
  for (const [name, member] of Object.entries(owner)) members.set(name, [...(members.get(name) ?? []), member]);
}

const own = (object, name) => (Object.hasOwn(object, name) ? object[name] : undefined);

function lackingMember({ object, property: { name } }) {
  const owner = own(GLOBALS, object.name);
  if (owner) return lacking(own(owner, `${name}_static`) ?? own(owner, name));
  const candidates = (members.get(name) ?? [undefined]).map((member) => lacking(member));
  return candidates.reduce((best, each) => (each.length < best.length ? each : best));
}

export function faultsInScript(source, { ours }) {
  const faults = [];
  const fault = (node, words) => faults.push([node.loc.start.line, words]);
  const excused = [...NAMESAKES, ...TESTED_FOR[ours ? "ours" : "theirs"]];
  const note = (node, what, browsers) => browsers.length && !excused.includes(what) && fault(node, describe(what, browsers));

  // A browser throws on a selector or a media query that it does not know, or never matches it.
  function inspectText(node, text) {
    const asked = [...text.matchAll(/:[a-z-]+(?=\()|(?<=[\w\]]):[a-z-]+$|^:[a-z-]+/g)].map(([name]) => `${name} {}`);
    if (/^\(.*[<>].*\)$/.test(text)) asked.push(`@media ${text} {}`);
    for (const [, words] of faultsInStyles(asked.join(""))) if (ours) fault(node, words);
  }

  // Later syntax than this fails to parse.
  ancestor(parse(source, { ecmaVersion: 2022, sourceType: "module", locations: true }), {
    Identifier(node) {
      const isClass = /^[A-Z]/.test(node.name);
      note(node, node.name, lacking(own(GLOBALS, node.name) ?? (!isClass && ours && own(data.api.Window, node.name))));
    },
    MemberExpression(node, _, parents) {
      const parent = parents.at(-2);
      const isGuarded = parent.optional && [parent.callee, parent.object].includes(node);
      if (!node.computed && !isGuarded) note(node, `.${node.property.name}`, lackingMember(node));
    },
    StaticBlock: (node) => note(node, "A static block", lacking(classes.static.initialization_blocks)),
    Literal(node) {
      if (/\(\?<[=!]/.test(node.regex?.pattern)) note(node, "Lookbehind", lacking(patterns.lookbehind_assertion));
      if (typeof node.value === "string") inspectText(node, node.value);
    },
    TemplateElement: (node) => inspectText(node, node.value.raw),
    CatchClause(node) {
      const rethrows = /\bthrow\b/.test(source.slice(node.start, node.end));
      if (ours && !rethrows) fault(node, "A catch must throw again whatever it does not expect");
    },
  });
  return faults;
}
