// Search goes by the starts of words, whatever their case and accents. A number must match whole.

/** The words of a text, each between spaces. A sign of a script without spaces is a word by itself. */
function words(text) {
  const plain = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss" };
  const folded = text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "")
    .replace(/(\d)×(?=\d)/g, "$1x")
    .replace(/[øłđıß]/g, (letter) => plain[letter])
    .replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu, " $& ");
  return ` ${(folded.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join(" ")} `;
}

/** The parts of a query that must each be found whole: what is typed with no space, and `round 2` or `game 7`. */
function termsOf(query) {
  const typed = query.match(/(?:round|game)\s+#?\d[^\s,]*|[^\s,]+/gi) ?? [];
  return typed.map((term) => words(term).trim()).filter(Boolean);
}

const holds = (text, phrase) => text.includes(/\d$/.test(phrase) ? ` ${phrase} ` : ` ${phrase}`);

/** Joins each term to the one before if some text holds the two in a row, as it does `Player 2`. */
function phrasesOf(terms, texts) {
  const phrases = [];
  for (const term of terms) {
    const longer = `${phrases[phrases.length - 1]} ${term}`;
    if (phrases.length > 0 && texts.some((text) => holds(text, longer))) phrases[phrases.length - 1] = longer;
    else phrases.push(term);
  }
  return phrases;
}

/** The items that hold each phrase of the query. */
function search(items, query, wordsOf) {
  if (query === "") return items;
  const phrases = phrasesOf(termsOf(query), items.map(wordsOf));
  return items.filter((item) => phrases.every((phrase) => holds(wordsOf(item), phrase)));
}

/** As `search`, where `Oak vs Elm` also asks for their sides. If no game has those, the other way round will do. */
function searchGames(games, query, wordsOf) {
  const terms = termsOf(query);
  const at = terms.indexOf("vs");
  const asWritten = search(games, query, wordsOf);
  if (at < 0 || asWritten.length > 0) return asWritten;
  const texts = games.map(wordsOf);
  const before = phrasesOf(terms.slice(0, at), texts);
  const after = phrasesOf(terms.slice(at + 1), texts);
  const met = games.filter((game) => [...before, ...after].every((phrase) => holds(wordsOf(game), phrase)));
  const plays = (name, phrase) => phrase === undefined || holds(words(name ?? ""), phrase);
  const seated = (first, second) => met.filter(({ dataset }) => plays(dataset.p1, first) && plays(dataset.p2, second));
  const left = before[before.length - 1];
  const inOrder = seated(left, after[0]);
  return inOrder.length > 0 ? inOrder : seated(after[0], left);
}

const { compare: compareText } = new Intl.Collator(undefined, { numeric: true });
