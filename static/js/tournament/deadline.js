// The server keeps the deadline in UTC, and the organiser types it in their own time.

const { deadline, zone } = document.getElementById("tournament-settings").elements;

// The offset is that of the moment itself: its UTC digits, read as local, may lie past a clock change.
if (deadline.value && !zone.value) {
  zone.value = new Date(deadline.valueAsNumber).getTimezoneOffset();
  deadline.valueAsNumber -= zone.value * 60_000;
}
// An hour that comes twice in the night keeps its offset, unless it is typed anew.
const shown = { value: deadline.value, zone: zone.value };
deadline.form.addEventListener("submit", () => {
  zone.value = deadline.value === shown.value ? shown.zone : new Date(deadline.value || Date.now()).getTimezoneOffset();
});
