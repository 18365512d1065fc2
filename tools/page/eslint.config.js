import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "write", "setHTMLUnsafe"];
const SECURE_ONLY = ["subtle", "randomUUID", "clipboard", "wakeLock", "serviceWorker", "share"];

/** @type {(names: string[], message: string) => object[]} */
const refused = (names, message) => names.map((property) => ({ property, message }));

export default [
  js.configs.recommended,
  {
    // Safari on iOS 16 knows nothing later.
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-console": "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...refused(MARKUP, "People's text must never be parsed as markup."),
        ...refused(SECURE_ONLY, "The page is served by plain HTTP, where this does not exist."),
      ],
    },
  },
];
