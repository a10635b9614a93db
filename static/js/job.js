// Follows a job until it is finished.

import { fetchText } from "./fetching.js";

const job = document.getElementById("job");

while (job.hasAttribute("data-unfinished")) {
  await new Promise((resolve) => setTimeout(resolve, 500));
  const answer = await fetchText(location.href);
  if (!answer) continue;
  // Signed out, or the job is gone. Waiting would not help, and the page that comes instead says why.
  if (answer.response.redirected || answer.response.status === 404) {
    location.reload();
    break;
  }
  const now = new DOMParser().parseFromString(answer.text, "text/html").getElementById("job");
  if (!now) continue;
  job.toggleAttribute("data-unfinished", now.hasAttribute("data-unfinished"));
  // While only the bar moves, a screen reader should hear nothing new.
  if (now.textContent !== job.textContent) job.replaceChildren(...now.childNodes);
  else if (now.querySelector("progress[value]")) job.querySelector("progress").value = now.querySelector("progress").value;
}
