// A text box whose text lives on the server. What the server has not yet confirmed is kept in the
// browser and sent again, so that a restart or a lost connection loses nothing.

const PAUSE_MS = 350;
const RETRY_MS = 2500;

class LiveText {
  constructor(parent, { name, label, hint }) {
    this.box = parent.appendChild(document.createElement("textarea"));
    Object.assign(this.box, { className: "sa-input", dir: "auto", spellcheck: false });
    Object.assign(this.box, { ariaLabel: label, placeholder: hint });
    this.storageKey = `sense-atlas:unsaved:${name}`;
    this.edit = JSON.parse(localStorage.getItem(this.storageKey));
    if (this.edit) this.box.value = this.edit.text;
    this.sendAfter(0);
    this.box.oninput = ({ inputType }) => {
      // Over the limit, a single extra character is enough for the server to refuse it.
      const text = this.box.value.slice(0, 2 * this.data.most + 2).toWellFormed();
      const pasted = this.edit?.pasted || /^insertFrom/.test(inputType);
      this.keep({ text, pasted, base: this.data.text, id: `${Math.random()}` });
      this.sendAfter(PAUSE_MS);
    };
    this.box.onblur = () => this.send();
  }

  keep(edit) {
    this.edit = edit;
    try {
      if (edit) localStorage.setItem(this.storageKey, JSON.stringify(edit));
      else localStorage.removeItem(this.storageKey);
    } catch {
      // Too long to keep; it is still in the box.
    }
  }

  sendAfter(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), milliseconds);
  }

  send() {
    if (!this.edit || !this.box.isConnected) return;
    this.setStateValue("event", { value: this.edit, at: Date.now() });
    this.sendAfter(RETRY_MS);
  }

  update(data, setStateValue) {
    Object.assign(this, { data, setStateValue });
    if (this.edit?.id === data.saved) this.keep(null);
    // The server may trim the text, and the space just typed must not go with that.
    if (!this.edit && this.box.value.trim() !== data.text.trim()) this.box.value = data.text;
  }
}

export default function ({ data, parentElement, setStateValue }) {
  parentElement.liveText ??= new LiveText(parentElement, data);
  parentElement.liveText.update(data, setStateValue);
}
