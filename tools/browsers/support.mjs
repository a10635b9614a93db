// What MDN's compatibility data says of the oldest browsers that docs/playing.md names.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari: "15.4", safari_ios: "15.4", chrome: "100", chrome_android: "100", firefox: "115" };

// A version may be false, "preview" or "≤37".
const isBy = (version, oldest) => parseFloat(String(version).replace("≤", "")) <= parseFloat(oldest);

function has(browser, feature, prefixes) {
  return [feature.__compat.support[browser]].flat().some(
    (way) =>
      isBy(way.version_added, OLDEST[browser]) &&
      !isBy(way.version_removed, OLDEST[browser]) &&
      !way.flags &&
      !way.alternative_name &&
      (!way.prefix || prefixes.includes(way.prefix)),
  );
}

// The browsers that lack a feature. One that the data does not know, such as a name of our own, lacks none.
export function lacking(feature, prefixes = []) {
  return feature?.__compat ? Object.keys(OLDEST).filter((browser) => !has(browser, feature, prefixes)) : [];
}

export const describe = (what, browsers) =>
  `${what} is not in ${browsers.map((each) => `${data.browsers[each].name} ${OLDEST[each]}`).join(", ")}`;
