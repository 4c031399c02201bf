// Copying a link, which a browser may refuse.

const dialog = document.querySelector("dialog");
const field = dialog.querySelector("textarea");
let tell;

/** `copied` is given a note for the user after each success. */
export function listen(copied) {
  tell = copied;
  dialog.addEventListener("close", () => document.querySelector("canvas").focus());
  // eframe hears of keys and of copying from the whole document, and would keep them from the field.
  for (const kind of ["keydown", "keyup", "copy", "cut", "paste"]) {
    addEventListener(kind, (event) => dialog.open && event.stopPropagation(), true);
  }
}

export async function copy(link) {
  try {
    await navigator.clipboard.writeText(link);
    tell(`Copied a link of ${link.length.toLocaleString("en")} characters.`);
  } catch {
    field.value = link;
    dialog.showModal();
    field.select();
  }
}
