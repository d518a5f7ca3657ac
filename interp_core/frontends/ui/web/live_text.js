// A text box that reports after a pause in typing. The tab keeps its text across a reload.

const PAUSE_MS = 350;

export default function ({ data, parentElement, setStateValue }) {
  const storageKey = `sense-atlas:${data.name}`;
  let box = parentElement.querySelector("textarea");
  // Over the limit, a single extra character is enough for the server to refuse it.
  const send = () => {
    const text = box.value.slice(0, 2 * data.most + 2).toWellFormed();
    setStateValue("typed", { text, at: Date.now() });
  };
  const keep = () => {
    try {
      sessionStorage.setItem(storageKey, box.value);
    } catch {
      // Too long to keep; it is still in the box.
    }
  };

  if (!box) {
    box = parentElement.appendChild(document.createElement("textarea"));
    Object.assign(box, { className: "sa-input", dir: "auto", spellcheck: false, value: data.text });
    Object.assign(box, { ariaLabel: data.label, placeholder: "Type or paste text in any language" });
    const kept = sessionStorage.getItem(storageKey);
    if (data.revision === 0 && kept !== null && kept !== data.text) {
      box.value = kept;
      send();
    }
  } else if (box.revision !== data.revision) {
    clearTimeout(box.timer);
    box.value = data.text;
  }
  box.revision = data.revision;
  keep();
  box.oninput = () => {
    keep();
    clearTimeout(box.timer);
    box.timer = setTimeout(send, PAUSE_MS);
  };
}
