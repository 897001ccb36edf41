// <plague-tally>: the calculator in a frame, so that it shares no style, script or storage with its host.
(() => {
  if (customElements.get("plague-tally")) return;
  const site = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  // A constructed sheet needs no inline style in the host's policy, and !important outranks the host's rules.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(":host(:not([hidden])) { display: block !important } iframe { all: initial; display: block; width: 100%; border: 0 }");

  class PlagueTally extends HTMLElement {
    static observedAttributes = ["scenario", "edition", "theme", "compact"];

    #root = this.attachShadow({ mode: "open" });
    #frame = document.createElement("iframe");
    #isNear = false;
    #watcher = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && this.#arrive(), { rootMargin: "300px" });

    connectedCallback() {
      this.#root.adoptedStyleSheets = [sheet];
      window.addEventListener("message", this.#hear);
      this.#draw();
      this.#watcher.observe(this);
    }

    disconnectedCallback() {
      window.removeEventListener("message", this.#hear);
      this.#watcher.disconnect();
    }

    attributeChangedCallback() {
      if (this.isConnected) this.#draw();
    }

    #arrive() {
      this.#watcher.disconnect();
      this.#isNear = true;
      this.#draw();
    }

    // A new frame each time: changing a frame's address would add to the host's history.
    #draw() {
      const compact = this.hasAttribute("compact") && this.getAttribute("compact") !== "false";
      const frame = Object.assign(document.createElement("iframe"), { title: "Plaguetally combat calculator" });
      frame.style.height = this.#frame.style.height || (compact ? "320px" : "720px");
      if (this.#isNear) {
        const address = new URL(compact ? "?embed&compact" : "?embed", site);
        for (const name of ["edition", "theme"]) {
          const value = this.getAttribute(name);
          if (value) address.searchParams.set(name, value);
        }
        address.hash = encodeURIComponent(this.getAttribute("scenario") ?? "");
        frame.src = address.href;
      }
      this.#frame = frame;
      this.#root.replaceChildren(frame);
    }

    #hear = (/** @type {MessageEvent} */ { source, origin, data }) => {
      if (source !== this.#frame.contentWindow || origin !== site.origin) return;
      const { plaguetally: kind, detail } = data ?? {};
      if (kind === "height") this.#frame.style.height = `${detail}px`;
      if (kind === "result" || kind === "problem") this.dispatchEvent(new CustomEvent(kind, { detail, bubbles: true, composed: true }));
    };
  }

  customElements.define("plague-tally", PlagueTally);
})();
