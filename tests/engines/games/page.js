// Has game.js draw each shot, and posts the pictures. A game's draw(shot, code) returns its canvas as a data URL.
const post = (path, body) => fetch(path, { method: "POST", body });
const fail = (error) => post("/end", String(error?.stack ?? error));

// A shot's lines, which are run word for word with the given variables.
function readCode(lines) {
  const left = new Set(lines);
  const run = (line, variables) => {
    left.delete(line);
    return new Function(...Object.keys(variables), line)(...Object.values(variables));
  };

  return {
    // The arguments that the lines give to a call such as "new Phaser.Game", which the game makes itself.
    takeArguments: (call, variables = {}) =>
      [...left]
        .filter((line) => line.startsWith(`${call}(`))
        .map((line) => left.delete(line) && run(`return Array.of${line.slice(call.length)}`, variables)),
    runRest: (variables) => [...left].forEach((line) => run(line, variables)),
  };
}

function loadScript(src) {
  return new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })),
  );
}

addEventListener("error", (event) => fail(event.error));
addEventListener("unhandledrejection", (event) => fail(event.reason));

const game = await import("./game.js");
if (game.script) await loadScript(game.script);
for (const shot of await (await fetch("shots.json")).json()) {
  shot.color = `#${shot.background.map((code) => code.toString(16).padStart(2, "0")).join("")}`;
  const picture = await game.draw(shot, readCode(shot.lines));
  await post(shot.frame, await (await fetch(picture)).blob());
}
await post("/end", "");
