// Ask before doing something. Questions take turns, since each has the whole screen.

const dialog = document.getElementById("question");
let queue = Promise.resolve();

dialog.querySelector("[value=yes]").onclick = () => dialog.close("yes");

// Open a dialog once those before it have closed. `prepare` fills it in.
export function inTurn(sheet, prepare) {
  queue = queue.then(
    () =>
      new Promise((closed) => {
        prepare();
        sheet.returnValue = "";
        sheet.addEventListener("close", () => closed(sheet.returnValue), { once: true });
        sheet.showModal();
      }),
  );
  return queue;
}

export async function confirmed(sentence, yes) {
  const chosen = await inTurn(dialog, () => {
    dialog.querySelector("p").textContent = sentence;
    dialog.querySelector("[value=yes]").textContent = yes;
  });
  return chosen === "yes";
}
