import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

export default [
  { ignores: ["**/.venv/", "_site/"] },
  js.configs.recommended,
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2022, globals: { ...globals.browser, Bokeh: "readonly" } },
    settings: { lintAllEsApis: true },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // What iOS 15.4 lacks or gets wrong, and the compatibility rule cannot see.
      "no-restricted-syntax": [
        "error",
        "StaticBlock",
        "MemberExpression[object.name=AbortSignal]",
        "MemberExpression[property.name=/^(stepUp|stepDown|toSorted|toReversed)$/]",
      ],
    },
  },
  // The site's worker needs what Pyodide needs, and the page says so where that is missing.
  { files: ["app/client/transports/worker.js"], rules: { "compat/compat": "off" } },
  { files: ["tests/client/**"], languageOptions: { globals: globals.node }, rules: { "compat/compat": "off" } },
];
