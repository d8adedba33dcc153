/** Grammars that colour marked shaders inside other languages. */

import { captures, type Grammar, type Rule, shader } from "./grammar";

const { raw } = String;
const EMBEDDED = "meta.embedded.block.wgsl";
const IN_CODE = `-comment -string -${EMBEDDED}`;

/** A comment that says `wgsl`, and then one of `strings`, on this line or a later one. */
function marked(strings: Rule[]): Rule {
  return {
    begin: raw`(?i)[ \t]*(?:(/\*+[ \t]*wgsl[ \t]*\*+/)|(//+[ \t]*wgsl[ \t]*$))`,
    beginCaptures: captures("comment.block", "comment.line.double-slash"),
    end: raw`(?=\S)`,
    applyEndPatternLast: true,
    patterns: strings,
  };
}

function quoted(begin: string, end: string, contents: string): Rule {
  const quote = { 0: { name: "string.quoted.other" } };
  const patterns = [{ include: `#${contents}` }];
  return { begin, end, beginCaptures: quote, endCaptures: quote, contentName: EMBEDDED, patterns };
}

const ESCAPE: Rule = { name: "constant.character.escape", match: raw`\\.` };
const TEMPLATE = quoted("`", "`", "template");

const JAVASCRIPT: Grammar = {
  scopeName: "wgsl.in.javascript",
  injectionSelector: `L:source.js ${IN_CODE}, L:source.ts ${IN_CODE}, L:source.tsx ${IN_CODE}`,
  patterns: [
    marked([{ name: "entity.name.function.tagged-template", match: raw`String\.raw(?=\x60)` }, TEMPLATE]),
    {
      ...quoted("(?<![\\w$])(wgsl)(`)", "`", "template"),
      beginCaptures: captures("entity.name.function.tagged-template", "string.quoted.other"),
    },
  ],
  repository: shader("template", "`", [ESCAPE, { include: "source.ts#template-substitution-element" }]),
};

const RUST: Grammar = {
  scopeName: "wgsl.in.rust",
  injectionSelector: `L:source.rust ${IN_CODE}`,
  patterns: [
    marked([
      { match: raw`&|(\w+!)[({]`, captures: captures("entity.name.function.macro") },
      quoted('r(#+)"', raw`"\1`, "hashed"),
      quoted('r"', '"', "raw"),
      quoted('"', '"', "plain"),
    ]),
  ],
  repository: { ...shader("hashed", '"#'), ...shader("raw", '"'), ...shader("plain", '"', [ESCAPE]) },
};

const TAG = captures("punctuation.definition.tag.html", "entity.name.tag.html", "punctuation.definition.tag.html");

const HTML: Grammar = {
  scopeName: "wgsl.in.html",
  injectionSelector: "L:text.html -comment -meta.embedded, L:source.svelte -comment -meta.embedded",
  patterns: [
    {
      begin: raw`(?i)(<)(script)(?=[^>]*\stype\s*=\s*["']?[^\s"'>]*wgsl)`,
      end: raw`(?i)(</)(script)\s*(>)`,
      captures: TAG,
      patterns: [
        { begin: raw`\G`, end: "(>)", endCaptures: TAG, patterns: [{ include: "text.html.basic#attribute" }] },
        { begin: "(?<=>)", end: "(?i)(?=</script)", contentName: EMBEDDED, patterns: [{ include: "#script" }] },
      ],
    },
  ],
  repository: shader("script", "(?i:</script)"),
};

const MARKDOWN: Grammar = {
  scopeName: "wgsl.in.markdown",
  injectionSelector: "L:text.html.markdown -markup.fenced_code -comment",
  patterns: [
    {
      name: "markup.fenced_code.block.markdown",
      begin: raw`(?:^|\G)\s*(\x60{3,}|~{3,})\s*(?i:w[ge]sl)\b.*$`,
      end: raw`(?:^|\G)\s*\1\s*$`,
      patterns: [
        {
          begin: raw`(?:^|\G)(?=.)`,
          while: raw`(?:^|\G)(?!\s*(?:\x60{3,}|~{3,})\s*$)`,
          contentName: EMBEDDED,
          patterns: [{ include: "source.wgsl" }],
        },
      ],
    },
  ],
};

export const INJECTIONS = [JAVASCRIPT, RUST, HTML, MARKDOWN];
