// Puts the page's questions to the worker, one at a time. Only the latest is answered.

/** @typedef {{ request: string, upload?: Blob }} Question */
/** @typedef {(kind: string, text: string) => void} Hear */

// A worker that is busy for longer than this is stopped, not waited for, and its progress is shown.
const PATIENCE = 200;

/** @type {Worker | undefined} */
let worker;
/** @type {{ hear?: Hear, isWorking?: boolean } | undefined} */
let open;
/** @type {[Question, Hear] | undefined} */
let next;
let timer = 0;

/** @param {Question} question @param {Hear} hear */
export function ask(question, hear) {
  next = [question, hear];
  if (!open) return send();
  open.hear = undefined;
  if (open.isWorking && !timer) restart();
}

export function stop() {
  next = undefined;
  if (open) restart();
}

function restart() {
  worker?.terminate();
  worker = undefined;
  send();
}

function send() {
  clearTimeout(timer);
  timer = 0;
  open = undefined;
  if (!next) return;
  const [question, hear] = next;
  const own = (open = { hear });
  next = undefined;
  try {
    worker ??= start();
    worker.postMessage(question);
  } catch {
    // A host may forbid workers. The page then answers by itself, and waits while it does.
    import("./answering.js").then(
      ({ answer }) => answer(question, (kind, text) => own === open && receive(kind, text)),
      () => receive("failed", "check your connection"),
    );
  }
}

function start() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.addEventListener("message", ({ data: [kind, text] }) => started === worker && receive(kind, text));
  started.addEventListener("error", () => receive("failed", "check your connection, or reload for a newer release"));
  return started;
}

/** @type {Hear} */
function receive(kind, text) {
  if (!open) return;
  if (kind === "working") {
    open.isWorking = true;
    timer = window.setTimeout(() => {
      timer = 0;
      if (next) restart();
      else open?.hear?.("slow", "");
    }, PATIENCE);
    return;
  }
  const { hear } = open;
  if (kind === "failed") restart();
  if (kind === "answer") send();
  hear?.(kind, text);
}
