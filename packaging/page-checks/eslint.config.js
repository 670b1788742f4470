import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // The oldest browsers that the manual names know ES2021, and nothing later.
    languageOptions: { ecmaVersion: 2021, globals: globals.browser },
    rules: {
      curly: ["error", "multi-line"],
      eqeqeq: "error",
      "no-nested-ternary": "error",
      "no-sequences": ["error", { allowInParentheses: false }],
      "prefer-const": "error",
    },
  },
  // It tells an older browser so, and must run in any.
  { files: ["**/start.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
