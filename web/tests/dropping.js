// The ways in which a person gives the page files.

export async function drop(game, files) {
  const session = await game.page.context().newCDPSession(game.page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 100, y: 100, data: { items: [], files, dragOperationsMask: 1 } });
  }
}

export async function pick(game, button, files) {
  await game.click("Your levels");
  const [chooser] = await Promise.all([game.page.waitForEvent("filechooser"), game.click(button)]);
  await chooser.setFiles(files);
}

/** Waits for a message that matches. */
export function told(game, words) {
  return game.until((report, words) => new RegExp(words).test(report.messages.join("\n")), words.source);
}

export function playing(game, title) {
  return game.until((report, title) => report.title === title && report.screen === "playing", title);
}
