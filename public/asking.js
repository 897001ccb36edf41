// Puts the page's questions to the worker, one at a time. Of each channel's questions only the latest is answered.

/** @typedef {{ channel: string, request: string, upload?: Blob }} Question */
/** @typedef {(kind: string, text: string) => void} Hear */

// A worker that is busy for longer than this is stopped, not waited for, and its progress is shown.
const PATIENCE = 200;

/** @type {Worker | undefined} */
let worker;
/**
 * It has no `hear` once nobody wants its answer.
 * @type {{ question: Question, hear?: Hear, isSlow?: boolean } | undefined}
 */
let open;
/** @type {Map<string, [Question, Hear]>} */
const waiting = new Map();
let timer = 0;

/** @param {Question} question @param {Hear} hear */
export function ask(question, hear) {
  waiting.set(question.channel, [question, hear]);
  // The other channels ask in the same breath, and their old questions should not be begun.
  setTimeout(() => open || send());
  drop(question.channel);
}

/** @param {string} channel */
export function stop(channel) {
  waiting.delete(channel);
  drop(channel);
}

/** @param {string} channel */
function drop(channel) {
  if (open?.question.channel !== channel) return;
  open.hear = undefined;
  if (open.isSlow) restart();
}

function restart() {
  worker?.terminate();
  worker = undefined;
  finish();
}

function finish() {
  clearTimeout(timer);
  open = undefined;
  setTimeout(() => open || send());
}

function send() {
  const [next] = waiting.values();
  if (!next) return;
  const [question, hear] = next;
  const own = (open = { question, hear });
  waiting.delete(question.channel);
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
  const own = open;
  if (!own) return;
  if (kind === "working") {
    timer = window.setTimeout(() => {
      own.isSlow = true;
      if (own.hear) own.hear("progress", "0");
      else restart();
    }, PATIENCE);
    return;
  }
  if (kind === "failed") restart();
  if (kind === "answer") finish();
  if (kind !== "progress" || own.isSlow) own.hear?.(kind, text);
}
