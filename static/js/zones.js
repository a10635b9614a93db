// Only the browser knows its reader's time zone.

const format = new Intl.DateTimeFormat(undefined, {
  weekday: "long",
  day: "numeric",
  month: "long",
  year: "numeric",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
});

function localise() {
  for (const time of document.querySelectorAll("time[data-in-own-zone]")) {
    time.textContent = format.format(new Date(time.dateTime));
  }
  for (const select of document.querySelectorAll("select[data-own-zone]")) {
    if (!select.value) select.value = format.resolvedOptions().timeZone;
  }
}

for (const type of ["htmx:afterSwap", "cards-shown", "news"]) document.addEventListener(type, localise);
localise();
