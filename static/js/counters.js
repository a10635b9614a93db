// A counter is a button marked data-repeats, and every tap on it counts. htmx forgets the taps that wait on a
// button once news redraws it, so each is sent by a stand-in outside the page, in the order of tapping.

const line = Object.assign(document.createElement("div"), { id: "counted-taps", hidden: true });
document.body.append(line);

function newStandIn() {
  const standIn = line.appendChild(document.createElement("span"));
  standIn.setAttribute("hx-sync", "#counted-taps:queue all");
  return standIn;
}

// After a failure the next such tap is a retry. It goes through the same stand-in, and so has the same key.
const failedStandIn = (request) => [...line.children].find((each) => each.dataset.failed === request);

document.addEventListener("htmx:confirm", (event) => {
  const { elt: counter, path, triggeringEvent } = event.detail;
  if (!counter.matches("[data-repeats]")) return;
  event.preventDefault();
  const values = { ...htmx.values(counter), ...JSON.parse(counter.getAttribute("hx-vals")) };
  const request = JSON.stringify([path, values]);
  const standIn = failedStandIn(request) ?? newStandIn();
  delete standIn.dataset.failed;
  const settle = ({ detail }) => (detail.successful ? standIn.remove() : (standIn.dataset.failed = request));
  standIn.addEventListener("htmx:afterRequest", settle, { once: true });
  // The promise is rejected when there is no answer, which requests.js has already reported.
  htmx.ajax("post", path, { source: standIn, event: triggeringEvent, values }).catch((error) => {
    if (error) throw error;
  });
});
