// Tells a browser that cannot open the games so. Any browser must be able to parse this file.
// Of all that the other scripts need, Firefox and Safari got the first of these last, and Chrome the second.
document.getElementById("old-browser").hidden = "DecompressionStream" in window && "replaceChildren" in document;
