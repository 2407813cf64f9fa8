// Shows only the rows and reports whose name has every word that is typed.

const box = document.getElementById("search");
const plain = (text) => text.normalize("NFD").replace(/\p{Mark}/gu, "").toLowerCase();

function filter() {
  const words = plain(box.value).split(/[\s,]+/);
  const named = [...document.querySelectorAll("[data-name]")];
  for (const one of named) one.hidden = !words.every((word) => plain(one.dataset.name).includes(word));
  document.getElementById("no-match").textContent = named.every((one) => one.hidden) ? "No name matches." : "";
}

box.oninput = filter;
// A link must not lead to a student who is hidden.
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href^='#student']");
  if (link && document.getElementById(link.hash.slice(1))?.closest("[hidden]")) {
    box.value = "";
    filter();
  }
});
