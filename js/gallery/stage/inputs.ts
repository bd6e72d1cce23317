// A scene's own sliders and buttons, for a mouse, a finger or keys.

export class Inputs {
  constructor(
    readonly panel: HTMLElement,
    readonly signal: AbortSignal,
    readonly onChange: () => void,
  ) {
    panel.replaceChildren();
  }

  /** Read and set its `valueAsNumber`. */
  slider(name: string, low: number, high: number, value: number): HTMLInputElement {
    const settings = { type: "range", min: String(low), max: String(high), step: "any", valueAsNumber: value };
    const input = Object.assign(document.createElement("input"), settings);
    input.addEventListener("input", this.onChange);
    const label = document.createElement("label");
    label.append(name, input);
    this.panel.append(label);
    return input;
  }

  #button(name: string): HTMLButtonElement {
    return this.panel.appendChild(Object.assign(document.createElement("button"), { textContent: name }));
  }

  button(name: string, action: () => void): void {
    this.#button(name).addEventListener("click", () => {
      action();
      this.onChange();
    });
  }

  /** Returns what gives 1 while the button or one of these keys is held, and otherwise 0. */
  pedal(name: string, ...codes: string[]): () => number {
    const [button, held, { signal }] = [this.#button(name), new Set<string | number>(), this];
    button.addEventListener("pointerdown", (event) => {
      button.setPointerCapture(event.pointerId);
      held.add(event.pointerId);
    });
    button.addEventListener("lostpointercapture", (event) => held.delete(event.pointerId));
    const press = (event: KeyboardEvent): void => {
      if (!codes.includes(event.code)) return;
      event.preventDefault();
      held.add(event.code);
    };
    window.addEventListener("keydown", press, { signal });
    window.addEventListener("keyup", (event) => held.delete(event.code), { signal });
    window.addEventListener(
      "blur",
      () => {
        held.clear();
      },
      { signal },
    );
    return () => Math.min(held.size, 1);
  }
}
