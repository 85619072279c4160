import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist/", "output/"] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
      // Users' text must stay text.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "outerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
  { files: ["templates/**", "compiler/**"], languageOptions: { globals: globals.browser } },
  { files: [".ci/**", "**/testdata/**"], languageOptions: { globals: globals.node } },
];
