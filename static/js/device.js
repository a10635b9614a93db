// This device's settings. Each is a box under "This device", whose default is in the page.

const boxes = Object.fromEntries([...document.querySelectorAll("#device input")].map((box) => [box.name, box]));
const keyOf = (box) => `tenfoot:${box.name}`;

// A browser may deny storage. A setting then lasts as long as the page.
function withStorage(use) {
  try {
    use(localStorage);
  } catch (error) {
    if (!["SecurityError", "QuotaExceededError"].includes(error.name)) throw error;
  }
}

function load(storage) {
  for (const box of Object.values(boxes)) {
    const kept = storage.getItem(keyOf(box));
    box.checked = kept ? kept === "on" : box.defaultChecked;
  }
}

export const isOn = (name) => boxes[name].checked && !boxes[name].parentElement.hidden;

export function whenTurnedOn(name, act) {
  boxes[name].addEventListener("change", () => isOn(name) && act());
}

// Desktop browsers have the function, and nothing to shake.
boxes.vibration.parentElement.hidden = !(navigator.vibrate && navigator.maxTouchPoints);

document.getElementById("device").addEventListener("change", ({ target: box }) => {
  withStorage((storage) => storage.setItem(keyOf(box), box.checked ? "on" : "off"));
});
for (const type of ["storage", "pageshow"]) addEventListener(type, () => withStorage(load));
withStorage(load);
