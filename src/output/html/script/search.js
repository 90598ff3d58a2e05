// Search goes by the starts of words, whatever their case and accents. A number must match whole.

/** The words of a text, each between spaces. A sign of a script without spaces is a word by itself. */
function words(text) {
  const plain = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss" };
  const folded = text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "")
    .replace(/[øłđıß]/g, (letter) => plain[letter])
    .replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu, " $& ");
  return ` ${(folded.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join(" ")} `;
}

/** The items that hold the query as a phrase or, if none does, that hold each of its words. */
function search(items, query, wordsOf) {
  const phrase = words(query).trim();
  const holds = (item, part) => wordsOf(item).includes(/\d$/.test(part) ? ` ${part} ` : ` ${part}`);
  if (phrase === "") return items;
  const exact = items.filter((item) => holds(item, phrase));
  return exact.length > 0 ? exact : items.filter((item) => phrase.split(" ").every((word) => holds(item, word)));
}

const { compare: compareText } = new Intl.Collator(undefined, { numeric: true });
