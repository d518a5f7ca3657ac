// A one-line box turns the lines of a paste into spaces. In a word box they become commas.

const WORD_BOXES = '[class*="st-key-words-"] input, [class*="st-key-word-"] input';

function paste(event) {
  const text = event.clipboardData.getData("text").trim();
  if (!event.target.matches?.(WORD_BOXES) || !/[\n\r\t]/.test(text)) return;
  event.preventDefault();
  document.execCommand("insertText", false, text.split(/\s*[\n\r\t]\s*/).join(", "));
}

export default function () {
  document.addEventListener("paste", paste, true);
}
