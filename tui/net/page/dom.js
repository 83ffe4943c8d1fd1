// Making elements. Text only ever goes in as text, so a name or a line of chat cannot be markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function button(label, onClick) {
  const made = element("button", "", label);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

/** Leaves equal text alone, or a screen reader would read it out again. */
export function setText(node, text = "") {
  if (node.textContent !== text) node.textContent = text;
}

/** One of the room's rows: a paragraph, with what hangs to its left and what ends its first line. */
export function paragraph({ text = "", tone = "ink", lead, right, bold, role = "" }) {
  const made = element("p", `${tone} ${role} ${bold ? "bold" : ""}`);
  if (lead) made.append(element("span", "lead", lead), " ");
  if (text) made.append(element("span", "text", ...withRedSuits(text)));
  if (right) made.append(" ", element("span", "right", right));
  return made;
}

function withRedSuits(text) {
  return text.split(/([♥♦])/).map((part, at) => (at % 2 ? element("span", "bad", part) : part));
}

/** The leads of neighbouring rows stand in a column. */
export function fill(node, rows) {
  node.replaceChildren();
  rows.forEach((row, at) => {
    if (row.lead && !rows[at - 1]?.lead) node.append(element("div", "list"));
    (row.lead ? node.lastChild : node).append(paragraph(row));
  });
}
