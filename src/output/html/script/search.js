// A row matches if each typed word occurs in the text that it shows, whatever the case and accents.

/** Text without its case and accents. A keyboard has no × or –, so those count as x and -. */
function folded(text) {
  const plain = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", ς: "σ", "×": "x", "–": "-", "⁄": "/" };
  return text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "").replace(/[øłđıßς×–⁄]/g, (sign) => plain[sign]);
}

/** The items whose row has each word of the query. `rowOf` gives the element whose children are its cells. */
function search(items, query, rowOf) {
  const words = folded(query).split(/\s+/).filter(Boolean);
  const textOf = (item) => (item.shown ??= folded([...rowOf(item).children].map((cell) => cell.textContent).join(" ")));
  return items.filter((item) => words.every((word) => textOf(item).includes(word)));
}

const { compare: compareText } = new Intl.Collator(undefined, { numeric: true });
