// Makes one mouse or keyboard event, and does for a text field what a real one would have done.
([type, fields]) => {
  const init = { bubbles: true, cancelable: true, composed: true, ...fields };
  if (type.startsWith("key")) {
    const target = document.activeElement ?? document.body;
    const allowed = target.dispatchEvent(new KeyboardEvent(type, init));
    if (!allowed || type !== "keydown" || !target.matches("input, textarea")) return;
    if (fields.ctrlKey || fields.metaKey) return;
    const command = { Backspace: "delete", Delete: "forwardDelete" }[fields.key];
    if (command) document.execCommand(command);
    else if ([...fields.key].length === 1) document.execCommand("insertText", false, fields.key);
    return;
  }
  const { stage } = window.tickwire;
  const target = document.elementFromPoint(fields.clientX, fields.clientY) ?? stage;
  if (type === "wheel") return void target.dispatchEvent(new WheelEvent(type, init));
  Object.assign(init, { pointerId: 1, pointerType: "mouse", isPrimary: true });
  const key = Symbol.for("tickwire.hovered");
  const before = window[key];
  window[key] = target;
  if (target !== before) {
    before?.dispatchEvent(new PointerEvent("pointerout", init));
    target.dispatchEvent(new PointerEvent("pointerover", init));
    if (!before) stage.dispatchEvent(new PointerEvent("pointerenter", { ...init, bubbles: false }));
  }
  const event = new PointerEvent(type, init);
  // WebKit would round these down.
  for (const axis of ["clientX", "clientY"]) {
    Object.defineProperty(event, axis, { value: fields[axis] });
  }
  target.dispatchEvent(event);
};
